// The play area of a game that has none of its own. Picking cards and cells narrows the actions to those that name them.

SURFACES.any = class {
  picks = []; // each has its `thing`, and a card has its `card` element
  actions = [];
  hinted = null;

  constructor(element, seat) {
    this.seat = seat;
    const { board, verbs } = seat.brief;
    this.grid = new Grid(board);
    this.things = new Things(seat, (card) => this.pick({ thing: `card ${card.dataset.name}`, card }));
    this.dock = new Dock(verbs, (action) => this.play(action), () => this.choose([]));
    const box = html("div", { class: "ground-box" });
    const parts = [...(board.rows.length ? [box] : []), this.things.element, this.dock.element];
    this.element = html("div", { class: `any-game ${board.rows.length ? "with-board" : "without-board"}` }, ...parts);
    element.append(this.element);
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.choose([]));
    if (!board.rows.length) return;
    const options = { upright: true, onTap: (cell) => this.tap(cell), describe: (cell) => this.describe(cell) };
    this.field = new Field(box, board, options);
  }

  // What has changed is marked against the scene in which this side last acted, which the draft keeps.
  show(state, entries) {
    const isTakenBack = this.state && !entries.length && JSON.stringify(state.log) !== JSON.stringify(this.state.log);
    if (isTakenBack) this.seat.draft.set(null);
    this.state = state;
    this.actions = actionsOf(state, this.seat, this.grid);
    const onBoard = state.scene.tokens.filter(({ cell }) => this.grid.places.has(cell));
    const offBoard = state.scene.tokens.filter((token) => !onBoard.includes(token));
    const notes = [...state.scene.notes, ...offBoard.map(({ side, name, cell }) => `Side ${side}’s ${name}: ${cell}`)];
    this.scene = { notes, groups: state.scene.groups };
    this.things.show(this.scene, this.seat.draft.get() ?? this.scene, this.actions);
    this.field?.show(onBoard);
    this.field?.trace(sinceOwn(state.log, this.seat.side));
    this.choose([]);
    this.things.bringIntoSight();
  }

  play(action) {
    const [{ draft }, scene] = [this.seat, this.scene];
    const kept = draft.get();
    draft.set(scene);
    this.seat.play(action).then((isPlayed) => isPlayed || draft.set(kept));
  }

  describe(cell) {
    const pieces = this.state.scene.tokens.filter((token) => token.cell === cell);
    const ground = this.seat.brief.board.legend[this.grid.places.get(cell).sign]?.name ?? "empty";
    return inWords(pieces.map(({ side, name }) => `${this.seat.name(side)}’s ${name}`)) || ground;
  }

  naming(picks) {
    return this.actions.filter(({ things }) => picks.every(({ thing }) => things.includes(thing)));
  }

  tap(cell) {
    const column = { thing: `column ${this.grid.places.get(cell).column}` };
    this.pick(this.naming([column]).length ? column : { thing: `cell ${cell}` });
  }

  // The one action that the picks spell out in full.
  completed(picks) {
    const [action, ...others] = this.naming(picks);
    return picks.length && !others.length && action?.things.length === picks.length ? action : null;
  }

  pick(pick) {
    const others = this.picks.filter(({ thing }) => thing !== pick.thing);
    if (others.length < this.picks.length) {
      const action = this.completed(this.picks);
      return action ? this.play(action.spelled) : this.choose(others);
    }
    const picks = this.naming([...others, pick]).length ? [...others, pick] : [pick];
    const action = this.completed(picks);
    const isPlain = picks.length > 1 || pick.thing === `cell ${action?.rest}`;
    if (action && isPlain && !pick.card) this.play(action.spelled);
    else this.choose(picks);
  }

  choose(picks, hinted = null) {
    Object.assign(this, { picks, hinted });
    const [actions, picked] = [this.naming(picks), picks.map(({ thing }) => thing)];
    const pointed = actions.filter(({ spelled }) => spelled === hinted);
    this.dock.show(actions, picks.flatMap((pick) => this.about(pick)), hinted);
    this.things.mark(actions, picks.map(({ card }) => card), pointed);
    const next = actions.flatMap(({ things }) => things.filter((thing) => !picked.includes(thing)).slice(0, 1));
    const cells = Object.groupBy(thingsOfKind("cell", next), (cell) => (this.field.tokenOn(cell) ? "taken" : "free"));
    this.field?.mark({
      move: cells.free ?? [],
      [picks.length ? "choice" : "ready"]: cells.taken ?? [],
      selected: this.cellsOf(picked),
      hint: this.cellsOf(pointed.flatMap(({ things }) => things)),
    });
    this.seat.say(this.advice(actions, next));
  }

  cellsOf(things) {
    const columns = thingsOfKind("column", things);
    const whole = [...this.grid.places.values()].filter(({ column }) => columns.includes(column));
    return [...thingsOfKind("cell", things), ...whole.map(({ cell }) => cell)];
  }

  about({ thing, card }) {
    const [cell] = thingsOfKind("cell", [thing]);
    const [name, ...lines] = card ? card.title.split("\n") : cell ? [cell, this.describe(cell)] : [capitalised(thing)];
    return [html("b", {}, name), ` ${lines.join(" · ")} `];
  }

  advice(actions, next) {
    if (!this.actions.length) return "";
    if (this.hinted) return `Hint: ${inPlainWords(this.hinted)}.`;
    if (!actions.length) return "Nothing can be done with that now.";
    const action = this.completed(this.picks);
    if (action) return `Pick it again to play “${inPlainWords(action.spelled)}”.`;
    const kinds = [...new Set(next.map((thing) => `a ${thing.split(" ")[0]}`))].join(", ");
    const { brief, name, side } = this.seat;
    const turn = this.picks.length ? "" : brief.sides.length > 1 ? `${name(side)}, your turn. ` : "Your turn. ";
    return `${turn}Pick ${kinds && `${kinds} or `}an action.`;
  }

  hint(action) {
    this.choose([], action);
    this.things.bringIntoSight();
    this.field?.reveal(this.field.marks.hint);
    this.dock.list.querySelector(".hinted").focus();
  }

  retell(entries) {
    const say = (entry) => (entry ? this.seat.say(this.seat.worded(entry.text)) : this.choose(this.picks, this.hinted));
    if (entries.some(({ came, went }) => came.length + went.length) && this.field) {
      return this.field.retell(entries, this.state.log, say);
    }
    const steps = entries.map(({ side, text }, at) =>
      html("li", { style: `--step: ${at}` }, sideIcon(side), html("span", {}, this.seat.worded(text))),
    );
    const [told, listening] = [html("ol", { class: "told retold" }, ...steps), new AbortController()];
    this.element.append(told);
    for (const type of ["click", "keydown"]) {
      addEventListener(type, () => (told.remove(), listening.abort()), { capture: true, signal: listening.signal });
    }
  }

  destroy() {
    this.field?.destroy();
  }
};
