// Partial Turn's play area. Looking is free: a card is played only together with the first thing that it does.

SURFACES["partial-turn"] = class extends TankOutlook {
  static reworded = inTankWords;

  constructor(element, seat) {
    super();
    const map = new Battlefield(seat.brief, seat.side);
    const bases = new Map(map.sides.flatMap((side) => map.baseOf(side).map((cell) => [cell, side])));
    const box = html("div", { class: "terrain" });
    Object.assign(this, { seat, map, dock: new TankDock(this), element: html("div", { class: "tanks" }) });
    element.append(this.element);
    this.element.append(html("div", { class: "layout" }, box, this.dock.element));
    this.field = new Field(box, seat.brief.board, {
      upright: true,
      ground: ({ cell, sign }) => terrainArt(sign, bases.get(cell)),
      art: tokenArt,
      describe: (cell) => cellInWords(this, cell),
      onTap: (cell) => this.tap(cell),
      mayDrag: (cell) => cell === this.choice.stand?.cell || this.allOffers.some((o) => o.kind === "move" && o.tank === cell),
      onDrag: (cell) => this.choice.stand || this.choose({ ...this.kept, tank: cell }),
      onDrop: (tank, cell) => this.drop(tank, cell),
    });
    this.field.isTouched = matchMedia("(pointer: coarse)").matches; // a card is tapped before the board is
    this.overlay = new TankOverlay(this);
    box.after(this.overlay.dial);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && !this.isSetUp && this.cancel());
  }

  show(state, entries) {
    const { seat, map, field } = this;
    const [isFirst, last] = [!this.state, state.log.at(-1)];
    [this.state, map.view] = [state, state.view];
    this.traced = last?.side === seat.side && last.strikes.length ? [last] : this.rivalsPlay;
    const draft = seat.draft.get();
    const isPlacing = this.isSetUp && state.legal.length;
    this.choose(isPlacing ? { stand: map.freeBase.includes(draft?.cell) ? draft : map.suggestion() } : {});
    field.trace(this.traced); // after the pieces, as a wreck is drawn only where none stands now
    field.fit(); // the dock may just have taken its room
    if (isPlacing) field.closeIn([this.choice.stand.cell, ...map.freeBase]);
    else if (!isFirst) field.reveal(cellsOf(field.grid, entries));
    this.overlay.explode(entries);
  }

  // What had the focus may be drawn anew or be gone, and a keyboard must not lose its place.
  choose(choice) {
    const [{ stand }, { scene }, focused] = [(this.choice = choice), this.state, document.activeElement];
    const wasInside = this.element.contains(focused);
    this.field.show([...scene.tokens, ...(stand ? [{ ...stand, side: this.seat.side, name: "unit" }] : [])]);
    this.overlay.draw();
    this.dock.draw();
    if (!this.isBusy) this.advice = tankAdvice(this);
    this.seat.say(this.advice);
    if (!wasInside || focused.isConnected) return;
    const isNewTurn = focused.dataset.turn && Number(focused.dataset.turn) !== this.state.turns;
    const keys = [!isNewTurn && focused.dataset.key, "card-0", "put", "end"];
    const places = keys.map((key) => this.element.querySelector(`[data-key="${key}"]`));
    (places.find(Boolean) ?? this.field.board).focus({ preventScroll: true });
  }

  cancel() {
    this.choose({ isAside: this.choice.isAside });
  }

  pick(card, slot, isByKey) {
    if (this.isBusy) return;
    const [own, { tank, isAside }] = [this.map.tanksOf(this.seat.side), this.choice];
    const isTurning = /left|right|uturn/.test(card);
    const meant = own.includes(tank) ? tank : isTurning && own.length === 1 ? own[0] : null;
    this.choose({ card, slot, isAside, tank: card && meant });
    const cells = this.field.offered();
    if (card) this.field.closeIn([...cells, ...own]);
    if (isByKey && card) this.moveFocusOn(cells);
  }

  moveFocusOn([cell]) {
    if (this.overlay.dial.firstChild) return this.overlay.dial.firstChild.focus();
    if (!cell) return;
    this.field.board.focus();
    this.field.point(cell);
  }

  tap(cell) {
    if (this.isBusy) return;
    const { choice, offers, map, kept } = this;
    if (choice.stand?.cell === cell) return this.turnStand(1);
    if (choice.stand || (this.mayReinforce && map.freeBase.includes(cell))) return this.standOn(cell);
    const meant = offers.filter((offer) => (choice.goal ? offer.tank : offer.cell) === cell);
    if (meant.length > 1 && meant[0].kind === "move") return this.choose({ ...kept, goal: cell });
    if (meant.length) return this.spend(meant.find(({ tank }) => tank === choice.tank) ?? meant[0]);
    if (choice.goal) return this.choose(kept);
    this.choose({ ...kept, tank: map.view.units[cell] && cell !== choice.tank ? cell : null });
    if (this.field.board.classList.contains("keyed")) this.moveFocusOn([]);
  }

  drop(tank, cell) {
    if (this.choice.stand) return this.standOn(cell);
    const drive = this.offers.find((offer) => offer.tank === tank && offer.cell === cell);
    if (drive) this.spend(drive);
  }

  standOn(cell) {
    const { choice, map, kept } = this;
    const note = "A tank must start on a green cell, beside your flag.";
    if (!map.freeBase.includes(cell)) return this.choose(this.isSetUp ? { ...choice, note } : kept);
    const facing = choice.isTurned ? choice.stand.facing : map.suggestion([cell]).facing;
    this.choose({ ...kept, stand: { cell, facing }, isTurned: choice.isTurned });
    this.seat.draft.set(this.choice.stand);
  }

  turnStand(quarters) {
    const { cell, facing } = this.choice.stand;
    this.choose({ ...this.kept, stand: { cell, facing: quartered(facing, quarters) }, isTurned: true });
    this.seat.draft.set(this.choice.stand);
  }

  putDown() {
    const { cell, facing } = this.choice.stand;
    return this.carryOut(this.card ? [...this.card.lead, `reinforce ${cell} ${facing}`] : [`place ${cell} ${facing}`]);
  }

  spend({ actions }) {
    return this.card?.mayUse && this.carryOut([...this.card.lead, ...actions]);
  }

  async discard() {
    const { lead, suit } = this.card;
    const wouldHit = suit === "fire" && this.offers.length;
    if (wouldHit && !(await confirmed("Throw it away?", "It could hit an enemy now.", "Throw it away", "Keep it"))) return;
    await this.carryOut(lead, { isAside: true });
  }

  async end() {
    const [{ view, legal }, why] = [this.state, whyNotEnd(this)];
    const note = legal.length ? `${why}. If none is of use, tap one and throw it away.` : "";
    if (why) return this.choose({ ...this.kept, note });
    const hasFire = legal.includes("play fire") || (view.card === "fire" && view.points);
    const doubt = hasFire && this.map.offers(tankCard("fire")).length ? "You can still shoot an enemy."
      : this.card?.lead.length && this.card.mayUse ? `You have not played ${this.card.title} yet.` : "";
    if (doubt && this.choice.hint !== "end" && !(await confirmed("End your turn?", doubt, "End turn", "Keep playing"))) return;
    await this.carryOut(["end"]);
  }

  async carryOut(actions, afterwards = {}) {
    if (this.isBusy) return;
    let done = 0;
    this.isBusy = this.element.ariaBusy = true;
    while (done < actions.length && (await this.seat[done ? "playOn" : "play"](actions[done]))) done++;
    this.isBusy = this.element.ariaBusy = false;
    this.choose({ ...this.choice, ...(done ? afterwards : {}) });
  }

  hint(hint) {
    const [verb, word, facing] = hint.split(" ");
    const { card, points } = this.state.view;
    const offer = points && this.map.offers(tankCard(card)).find(({ actions }) => actions[0] === hint);
    const deeds = {
      move: "drive to the marked cell", turn: "turn the marked way", fire: "shoot the marked target", shield: "shield the marked tank",
    };
    const choice = offer ? { tank: offer.tank, hinted: offer.cell, note: `Hint: ${deeds[offer.kind]}.` }
      : verb === "play" ? { card: word, note: `Hint: play ${tankCard(word).title}. Then ask again to see what to do with it.` }
      : verb === "end" ? { isAside: true, note: "Hint: end your turn." }
      : { stand: { cell: word, facing }, isTurned: true, note: "Hint: put your tank down like this." };
    this.choose({ ...choice, hint });
    this.field.closeIn([choice.hinted, choice.tank, choice.stand?.cell]);
  }

  retell(entries) {
    if (!this.choice.stand) this.cancel();
    this.field.retell(entries, this.state.log, (entry) => {
      this.seat.say(entry ? this.seat.worded(entry.text) : this.advice);
      this.overlay.explode(entry ? [entry] : []);
    });
  }

  destroy() {
    this.field.destroy();
  }
};
