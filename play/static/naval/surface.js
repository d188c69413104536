// The naval game's play area: the board, a panel and the losses. One stage of the game at a time takes the input.

SURFACES.naval = class {
  reports = []; // the entries of each recent turn that held an attack

  constructor(element, seat) {
    Object.assign(this, { seat, fleets: new Fleets(seat.brief.rules) });
    this.cards = new NavalCards(seat, this.fleets);
    const part = (name, tag = "div") => html(tag, { class: name });
    const [sea, lenses] = [part("sea"), part("lenses")];
    this.parts = { body: part("details"), buttons: part("orders"), house: part("house", "ul"), losses: part("fleets") };
    this.parts.toll = button("", () => openDialog("naval-losses", "The fleets", this.cards.losses(this.state.view)), { class: "toll" });
    const { body, buttons, house, losses, toll } = this.parts;
    this.desk = html("section", { class: "desk", "aria-label": "Your orders" }, body, buttons);
    this.element = html("div", { class: "naval" }, sea, this.desk, html("div", { class: "score" }, toll, house, lenses), losses);
    element.append(html("div", { class: "naval-box" }, this.element));
    this.field = new Field(sea, seat.brief.board, {
      flipped: seat.side === 2,
      lenses,
      art: (token) => vesselArt(this.fleets, token, this.shotsOf(token)),
      trail: (entry, grid) => weaponArt(grid, entry, this.fleets.rules.missile.radius),
      describe: (cell) => this.describe(cell),
      onTap: (cell) => this.stage.tap(cell),
      mayDrag: (cell) => this.stage.mayDrag(cell),
      onDrag: (cell) => this.stage.drag(cell),
      onDrop: (from, to) => this.stage.drop?.(from, to),
      onCancel: () => this.stage.cancel(),
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      this.stage.cancel();
      this.field.board.focus();
    });
  }

  show(state) {
    const { view, scene, ending, fault } = (this.state = state);
    const hasFleet = scene.tokens.some(({ side }) => side === this.seat.side);
    const Stage = ending || fault ? NavalOrders : !hasFleet ? NavalSetUp : NavalFight.groupsOf(state) ? NavalFight : NavalOrders;
    if (!(this.stage instanceof Stage)) this.stage = new Stage(this);
    this.element.classList.toggle("setting-up", Stage === NavalSetUp);
    this.parts.toll.replaceChildren(...this.cards.lossesInShort(view));
    this.parts.losses.replaceChildren(this.cards.losses(view));
    this.parts.house.replaceChildren(...(ending ? [] : this.cards.houseCounts(view)));
    this.field.show(scene.tokens);
    this.traceLastTurns(this.withFlights(state.log));
    this.stage.show(state);
  }

  // A bot answers at once, so the player's own attack stays on the board together with the rival's turn.
  traceLastTurns(log) {
    const latest = log.at(-1)?.turn;
    const [before, last] = [latest - 1, latest].map((number) => log.filter(({ turn }) => turn && turn === number));
    const attackIn = (entries) => entries.filter((_, n) => entries.slice(0, n + 1).some(({ strikes }) => strikes.length));
    const attacks = [last[0]?.side === this.seat.side ? [] : attackIn(before), attackIn(last)];
    this.reports = attacks.filter((entries) => entries.length);
    this.field.trace([...attacks[0], ...last]);
    if (attacks[1].length) this.field.reveal(cellsOf(this.field.grid, attacks[1]));
  }

  // A flight strikes nothing, but is drawn as a shot is.
  withFlights(log) {
    return log.map((entry) => {
      const flight = entry.text.match(/ on (\w+) sends a flight over (\w+)/);
      return flight ? { ...entry, strikes: [flight.slice(1)] } : entry;
    });
  }

  shotsOf({ cell, side, name }) {
    const piece = this.state?.view.pieces[cell];
    const isSame = piece?.owner === side && side === this.seat.side && this.fleets.kindOfPiece(piece).name === name;
    return isSame ? piece.torpedoes + piece.missiles + piece.flights : 0;
  }

  describe(cell) {
    const token = this.field.tokenOn(cell);
    if (!token) return this.seat.worded(this.seat.brief.board.legend[this.field.grid.places.get(cell).sign].name);
    const power = this.fleets.kindOfToken(token)?.power;
    return `${this.cards.whose(token.side)} ${token.name}${power === undefined ? "" : ` (power ${grouped(power)})`}`;
  }

  // What a stage shows. A button is {id, text, act, isMain, isOff}, and `hinted` is the id of one.
  present({ words, marks, body, buttons, hinted }) {
    const focused = this.desk.contains(document.activeElement) && document.activeElement.dataset;
    const controls = buttons.map(({ id, text, act, isMain, isOff }) => {
      const style = `${isMain ? "main" : ""} ${id === hinted ? "hinted" : ""}`;
      return button(text, act, { "data-order": id, class: style, ...(isOff ? { disabled: "" } : {}) });
    });
    const reports = this.stage instanceof NavalOrders ? this.reports : [];
    this.parts.body.replaceChildren(...body, ...reports.map((entries) => this.cards.report(entries)));
    this.parts.buttons.replaceChildren(...controls);
    this.field.mark(marks);
    this.seat.say((this.words = words));
    if (!focused) return;
    const isSame = ({ dataset }) => dataset.order === focused.order && dataset.kind === focused.kind;
    ([...this.desk.querySelectorAll("button:enabled")].find(isSame) ?? this.field.board).focus();
  }

  // These two carry a keyboard's focus to where the next choice is made.
  turnToButtons() {
    if (this.field.board.matches(".keyed:focus")) this.parts.buttons.firstChild.focus();
  }

  turnToBoard(cells) {
    if (!this.desk.querySelector(":focus-visible")) return;
    if (!cells.includes(this.field.cursor)) this.field.cursor = cells[0];
    this.field.board.focus();
  }

  hint(action) {
    this.stage.hint(action);
  }

  retell(entries) {
    const say = (entry) => this.seat.say(entry ? this.seat.worded(entry.text) : this.words);
    this.field.retell(this.withFlights(entries), this.withFlights(this.state.log), say);
  }

  destroy() {
    this.stage = null;
    this.field.destroy();
  }
};
