// Laying out a fleet. It is a draft until it is sent whole, so a side can work on it before it is asked.

const ISLAND = "#";

class NavalSetUp {
  held = null; // a kind from the tray
  lifted = null; // the cell of a piece that is to be moved
  earlier = [];

  constructor(surface) {
    const { seat, field, fleets, cards } = surface;
    Object.assign(this, { surface, seat, field, fleets, cards, kinds: fleets.of(seat.side) });
    const isBerth = ({ row, sign }) => this.isHomeRow(row) && sign !== ISLAND;
    this.home = [...field.grid.places.values()].filter(isBerth).map(({ cell }) => cell);
    const { layout = [], isReady = false } = seat.draft.get() ?? {};
    Object.assign(this, { layout: new Map(layout), isReady });
  }

  isHomeRow(row) {
    const { height, home_rows: rows } = this.fleets.rules.board;
    return (this.seat.side === 1 ? row : height + 1 - row) <= rows;
  }

  cellsOf(kind, layout = this.layout) {
    return [...layout].filter(([, id]) => id === kind.id).map(([cell]) => cell);
  }

  left(kind, layout) {
    return kind.counts[this.seat.side - 1] - this.cellsOf(kind, layout).length;
  }

  show(state) {
    this.state = state;
    this.draw();
    if (this.isReady && state.legal.length) setTimeout(() => this.finish());
  }

  draw(words, hint = []) {
    const { held, lifted, layout, seat } = this;
    const left = this.kinds.reduce((sum, kind) => sum + this.left(kind), 0);
    const kind = held ?? this.fleets.kinds.get(layout.get(lifted));
    const usual = this.isReady ? `You are ready. Waiting for ${seat.name(3 - seat.side)} to set up…`
      : held ? `Choose a cell in your home rows for your ${kind.name} (${this.left(kind)} left).`
      : lifted ? `Move your ${kind.name} to another cell, or swap it with a piece.`
      : left ? "Drag your fleet into your home rows, or take a suggested layout."
      : "Move or swap any pieces that you like, then press Ready.";
    const suggestion = !layout.size ? "Suggest a layout" : left ? "Fill the rest" : "Another layout";
    seat.draft.set({ layout: [...layout], isReady: this.isReady });
    this.field.show([...layout].map(([cell, id]) => vesselOf(this.fleets.kinds.get(id), seat.side, cell)));
    this.surface.present({
      words: words ?? usual,
      marks: { [kind ? "move" : "berth"]: this.home.filter((cell) => !layout.has(cell)), selected: lifted ? [lifted] : [], hint },
      body: [this.tray(), ...(kind ? [this.cards.kind(kind, seat.side)] : [])],
      buttons: [
        { id: "suggest", text: suggestion, act: () => this.suggest(left), isMain: !layout.size },
        { id: "undo", text: "Undo", act: () => this.change(this.earlier.pop(), false), isOff: !this.earlier.length },
        lifted ? { id: "put-back", text: "Put back", act: () => this.drop(lifted, null) }
          : { id: "clear", text: "Clear", act: () => this.change(new Map()), isOff: !layout.size },
        { id: "ready", text: "Ready", act: () => this.finish(), isMain: !left, isOff: left || this.isReady },
      ],
    });
  }

  tray() {
    const slots = this.kinds.map((kind) => {
      const left = this.left(kind);
      const named = { "data-kind": kind.id, "aria-label": `${kind.name}, ${left} left`, "aria-pressed": kind === this.held };
      const slot = button("", () => this.hold(kind), { ...named, class: left ? "" : "spent" });
      slot.append(this.cards.icon(kind, this.seat.side), html("span", {}, capitalised(kind.name)), html("b", {}, `×${left}`));
      const put = (cell) => cell && this.put(kind, cell);
      slot.addEventListener("pointerdown", (down) => left && this.field.carry(down, vesselOf(kind, this.seat.side), put));
      return slot;
    });
    return html("div", { class: "tray", role: "group", "aria-label": "Pieces to place" }, ...slots);
  }

  hold(kind) {
    const left = this.left(kind);
    [this.held, this.lifted] = [left && kind !== this.held ? kind : null, null];
    if (left) this.draw();
    else this.draw(`Every ${kind.name} is on the board. You can move it there.`, this.cellsOf(kind));
    if (this.held) this.surface.turnToBoard(this.home);
  }

  change(layout, isNew = true) {
    if (isNew) this.earlier.push(this.layout);
    Object.assign(this, { layout, lifted: null, isReady: false });
    if (this.held && !this.left(this.held)) this.held = null;
    this.draw();
  }

  put(kind, cell) {
    if (this.isHome(cell)) this.change(new Map(this.layout).set(cell, kind.id));
  }

  isHome(cell) {
    if (this.field.grid.places.get(cell).sign === ISLAND) this.draw("No piece can stand on an island.");
    else if (!this.home.includes(cell)) this.draw("Your pieces must start in your home rows, the marked ones.");
    return this.home.includes(cell);
  }

  tap(cell) {
    if (this.lifted === cell) return this.cancel();
    if (this.lifted) return this.drop(this.lifted, cell);
    if (this.layout.has(cell)) {
      this.drag(cell);
      this.field.closeIn([cell]);
    } else if (this.held) this.put(this.held, cell);
    else if (this.isHome(cell)) this.draw("Choose a piece first, and then a cell for it.");
  }

  mayDrag() {
    return true;
  }

  drag(cell) {
    [this.held, this.lifted] = [null, cell];
    this.draw();
  }

  // A piece that is dropped off the board goes back to the tray.
  drop(from, to) {
    if (to && !this.isHome(to)) return;
    const layout = new Map(this.layout);
    layout.delete(from);
    if (layout.has(to)) layout.set(from, layout.get(to));
    this.change(to ? layout.set(to, this.layout.get(from)) : layout);
  }

  cancel() {
    this.held = this.lifted = null;
    this.draw();
  }

  // While some pieces are down and some are not, those that are down stay where they are.
  async suggest(isUnfinished) {
    const answer = await attempt("layout", { query: { side: this.seat.side, seed: 1 + Math.floor(Math.random() * 1e9) } });
    if (!answer || this.surface.stage !== this) return;
    const layout = new Map(isUnfinished ? this.layout : []);
    const suggested = answer.actions.map((action) => action.split(" ").slice(1));
    const fill = (id, cell) => this.left(this.fleets.kinds.get(id), layout) && !layout.has(cell) && layout.set(cell, id);
    for (const [id, cell] of suggested) fill(id, cell);
    for (const [id] of suggested) fill(id, this.home.find((cell) => !layout.has(cell)));
    this.change(layout);
  }

  finish() {
    const isAsked = this.state.legal.length > 0;
    this.isReady = !isAsked;
    this.cancel();
    if (isAsked) this.seat.play(...this.kinds.flatMap((kind) => this.cellsOf(kind).map((cell) => `place ${kind.id} ${cell}`)));
  }

  hint(action) {
    const [, id, cell] = action.split(" ");
    this.field.reveal([cell]);
    this.draw(`Hint: ${cell} is a good cell for your ${this.fleets.kinds.get(id).name}.`, [cell]);
  }
}
