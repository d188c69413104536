// A turn: looking at pieces, moving and attacking. An order is a legal action, with its cells.

const ORDERS = {
  move: { mark: "move", label: "Move here", can: "move", deed: "move to" },
  ask: { mark: "attack", label: "Ask it", can: "ask", deed: "ask" },
  fire: { mark: "attack", label: "Fire a torpedo", can: "fire a torpedo", deed: "fire a torpedo at" },
  scout: { mark: "scout", label: "Scout it", can: "scout", deed: "scout" },
  launch: { mark: "aim", label: "Launch the missile", can: "aim a missile", deed: "launch a missile at" },
};
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

function orderOf(action) {
  const [verb, from, to] = action.split(" ");
  return { action, verb, from, to };
}

class NavalOrders {
  selected = null; // the cell of the piece that is looked at
  target = null; // a cell that the selected ship has been pointed at, until the player says what to do there
  passedOver = null; // the launch that the last tap could have meant, where it took up an own piece instead
  hinted = null;
  asking = null; // an ask that the rival has yet to answer, of which the state shows nothing

  constructor(surface) {
    const { seat, field, fleets, cards } = surface;
    Object.assign(this, { surface, seat, field, fleets, cards });
  }

  // The ship that moved stays in hand, so that each step across the sea is one tap, unless there is news to read.
  show(state) {
    Object.assign(this, { state, pieces: state.view.pieces, hasMoved: state.legal.includes("end") });
    this.target = this.hinted = this.passedOver = null;
    this.orders = state.legal.map(orderOf).filter(({ to }) => to);
    const moves = state.log.filter(({ side }) => side === this.seat.side).map(({ text }) => text.match(/ from \w+ to (\w+)/));
    const moved = moves.findLast(Boolean)?.[1];
    if (state.legal.length || state.turns !== this.asking?.turns || state.ending) this.asking = null;
    const isQuiet = this.hasMoved || !this.surface.reports.length;
    this.selected = isQuiet && this.from(moved).length ? moved : null;
    this.draw();
  }

  async play({ action, verb, from, to }) {
    if (verb === "ask") this.asking = { cells: [from, to], turns: this.state.turns };
    if (!(await this.seat.play(action))) this.asking = null;
  }

  from(cell) {
    return this.orders.filter(({ from }) => from === cell);
  }

  nameOn(cell) {
    return this.fleets.kindOfPiece(this.pieces[cell]).name;
  }

  isOwn(cell) {
    return this.pieces[cell]?.owner === this.seat.side;
  }

  // What is put to the player as buttons: the ways to act on the target, or to attack the enemy piece that is looked at.
  choices() {
    if (this.target) return this.from(this.selected).filter(({ to }) => to === this.target);
    return this.isOwn(this.selected) ? [] : this.orders.filter(({ to }) => to === this.selected && this.pieces[to]);
  }

  blast() {
    const launch = this.choices().find(({ verb }) => verb === "launch");
    return this.target && launch ? blastCells(this.field.grid, launch.to, this.fleets.rules.missile.radius) : [];
  }

  draw(words) {
    const { selected, hinted } = this;
    const shown = this.pieces[this.target] ? this.target : selected;
    const choices = this.choices().map((order) => ({
      id: order.action,
      text: ORDERS[order.verb].label + (this.target ? "" : `: ${this.nameOn(order.from)} on ${order.from}`),
      act: () => (order.verb === "launch" && !this.target ? this.aim(order.from, order.to) : this.play(order)),
      isMain: true,
    }));
    const cancel = { id: "cancel", text: "Cancel", act: () => this.cancel() };
    const { passedOver } = this;
    const aim = passedOver && { id: "aim", text: "Aim the missile here", act: () => this.aim(passedOver.from, passedOver.to) };
    const end = { id: "end", text: "End turn", act: () => this.seat.play("end"), isMain: !choices.length };
    this.surface.present({
      words: words ?? this.words(),
      marks: this.marks(),
      body: shown ? [this.cards.piece(shown, this.pieces[shown])] : [],
      buttons: [...choices, this.target ? cancel : this.hasMoved && end, aim].filter(Boolean),
      hinted: hinted?.action,
    });
  }

  marks() {
    const { selected, target, hinted } = this;
    const marks = { danger: this.blast(), fighting: this.asking?.cells ?? [], selected: [selected, target].filter(Boolean) };
    const add = (kind, cell) => (marks[kind] ??= []).push(cell);
    if (target) return marks;
    const own = this.from(selected);
    for (const { verb, to } of own) if (!this.isOwn(to)) add(ORDERS[verb].mark, to);
    for (const { verb, from, to } of own.length && !this.hasMoved ? [] : this.orders) {
      if (ORDERS[verb].mark === "attack") add("attack", to);
      if (from !== selected) add(this.hasMoved ? "ready" : "able", from);
    }
    if (hinted?.to && hinted.from === selected) add("hint", hinted.to);
    return marks;
  }

  words() {
    const { selected, target, hasMoved } = this;
    if (this.asking) return `You ask ${this.asking.cells[1]}. Waiting for ${this.seat.name(3 - this.seat.side)} to answer…`;
    if (!this.state.legal.length) return "";
    const ship = this.isOwn(selected) && `Your ${this.nameOn(selected)}`;
    const verbs = (orders, form) => EITHER.format(new Set(orders.map(({ verb }) => ORDERS[verb][form])));
    if (this.blast().length) return this.warning();
    if (target) return `Shall your ${this.nameOn(selected)} ${verbs(this.choices(), "deed")} ${target}?${this.cautions()}`;
    if (this.from(selected).length) {
      return `${ship} can ${verbs(this.from(selected), "can")}. Choose a marked cell${hasMoved ? ", or end your turn" : ""}.`;
    }
    if (this.choices().length) return `You can attack this piece.${this.cautions()}`;
    if (hasMoved) return "You have moved. Attack with a ship in a green frame, or end your turn.";
    return ship ? `${ship} can do nothing now. Choose another piece.` : "Your turn. Choose one of your ships.";
  }

  cautions() {
    const attacks = this.choices().filter(({ to }) => this.pieces[to]);
    return [...new Set(attacks.map(({ verb, to }) => this.fleets.caution(verb, this.pieces[to])))].join("");
  }

  warning() {
    const isSpared = (cell) => this.pieces[cell].kinds[0] === "fort" && !this.fleets.rules.missile.destroys_fort;
    const own = this.blast().filter((cell) => this.isOwn(cell) && !isSpared(cell)).length;
    return `A missile at ${this.target} hits every red cell.${own ? ` Careful: you would lose ${own} of your own pieces!` : ""}`;
  }

  select(cell, passedOver = null) {
    Object.assign(this, { selected: cell, target: null, passedOver });
    this.draw();
  }

  aim(from, to) {
    Object.assign(this, { selected: from, target: to, passedOver: null });
    this.draw();
    this.field.reveal([to, ...this.blast()]);
    this.surface.turnToButtons();
  }

  // An attack is shown first, with what its target could be, and made by its button or by a second tap.
  tap(cell) {
    const orders = this.from(this.selected).filter(({ to }) => to === cell);
    if (orders.length === 1 && (orders[0].verb === "move" || cell === this.target)) return this.play(orders[0]);
    if (orders.length && (!this.isOwn(cell) || cell === this.hinted?.to)) return this.aim(this.selected, cell);
    // The ship that is kept in hand from the last turn is often tapped again, and that must not put it down.
    this.select(this.pieces[cell] && (cell !== this.selected || this.isOwn(cell)) ? cell : null, orders[0]);
    this.field.closeIn([cell, ...this.from(cell).map(({ to }) => to)]);
    if (this.choices().length) this.surface.turnToButtons();
  }

  mayDrag(cell) {
    return this.from(cell).length > 0;
  }

  drag(cell) {
    this.select(cell);
  }

  drop(from, to) {
    const orders = this.from(from).filter((order) => order.to === to);
    const move = orders.find(({ verb }) => verb === "move");
    if (move) this.play(move);
    else if (orders.length) this.aim(from, to);
    else this.draw(this.hasMoved ? undefined : `Your ${this.nameOn(from)} cannot go there. Choose a marked cell.`);
  }

  cancel() {
    this.select(this.target && this.selected);
  }

  hint(action) {
    const { verb, from, to } = (this.hinted = orderOf(action));
    Object.assign(this, { selected: from ?? null, target: null, passedOver: null });
    if (!to) return this.draw("Hint: end your turn.");
    this.draw(`Hint: let your ${this.nameOn(from)} on ${from} ${ORDERS[verb].deed} ${to}.`);
    this.field.closeIn([(this.field.cursor = to), from]);
  }
}
