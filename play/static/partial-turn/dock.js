// What lies beside Partial Turn's board: the sides' counts, the piles, the cards of the last turn, the hand and the buttons.

const LOOSE_CARDS = 7; // in a larger hand, like cards lie in one stack
const SUITS_IN_HAND = ["move", "left", "right", "uturn", "fire", "shield"];

class TankDock {
  constructor(surface) {
    this.surface = surface;
    const part = (name, label) => (this[name] = html("div", { class: name, role: "group", "aria-label": label }));
    this.allowance = html("p", { class: "allowance" });
    const parts = [part("counts", "Counts"), part("laid", "On the table"), this.allowance, part("held", "Your hand")];
    this.element = html("div", { class: "dock" }, ...parts, part("deeds", "Actions"));
  }

  draw() {
    const { isSetUp, state, choice, map } = this.surface;
    const left = state.view.cards_left;
    this.counts.replaceChildren(...map.sides.map((side) => this.sideCounts(side)), this.piles());
    this.laid.replaceChildren(...(choice.stand ? this.turners() : this.played()));
    this.allowance.textContent = isSetUp ? `${howMany(map.spare, "tank")} to put down`
      : !state.legal.length ? "Your hand"
      : left ? `You may play ${howMany(left, state.view.card ? "more card" : "card")} this turn` : "No more cards this turn";
    this.held.replaceChildren(...(isSetUp ? this.garage() : this.hand()));
    this.held.classList.toggle("crowded", this.held.children.length > LOOSE_CARDS);
    this.deeds.replaceChildren(...this.buttons());
  }

  sideCounts(side) {
    const { state: { view }, seat } = this.surface;
    const { hill } = seat.brief.rules.house;
    const facts = view.out.includes(side) ? ["out"] : [
      howMany(view.hand_sizes[side - 1], "card"),
      hill && `hill ${view.hill_turns[side - 1]}/${hill}`,
      view.ground && `ground ${view.ground[side - 1]}`,
    ];
    const name = html("bdi", {}, side === seat.side ? "You" : seat.name(side));
    const holds = view.holder === side ? [html("span", { class: "unseen" }, "holds the hill")] : [];
    const lines = facts.filter(Boolean).map((fact) => html("span", {}, fact));
    const kind = `count-of side-${side}${holds.length ? " holder" : ""}`;
    return html("div", { class: kind }, html("strong", {}, sideIcon(side), name), ...lines, ...holds);
  }

  piles() {
    const { view } = this.surface.state;
    const lines = [`Deck: ${view.deck_size}`, `Discards: ${view.discards.length}`];
    if ("passes_left" in view) lines.push(`${howMany(view.passes_left, "shuffle")} left`);
    const element = button("", () => this.openDiscards(), { class: "count-of", "data-key": "discards", title: "See the discards" });
    element.append(...lines.map((line) => html("span", {}, line)));
    return element;
  }

  openDiscards() {
    const cards = this.surface.state.view.discards.toReversed().map((name) => this.picture(tankCard(name)));
    const note = html("p", {}, cards.length ? "The newest is first." : "There are none.");
    openDialog("discards", "The discards", note, html("div", { class: "spread" }, ...cards));
  }

  picture(card) {
    const label = card.title + (card.isUnused ? ", thrown away" : "");
    const kind = `${cardClass(card)}${card.isUnused ? " resting" : ""}`;
    return html("div", { class: kind, role: "img", "aria-label": label, title: label }, ...cardFace(card));
  }

  // The rivals' cards stay out until this side plays one. The card in play shows what is left of it.
  played() {
    const { state: { log, view, legal, turns }, seat, choice, card } = this.surface;
    const own = log.filter(({ side, turn }) => side === seat.side && turn === turns + 1);
    const cards = cardsPlayedIn(own.length ? own : this.surface.rivalsPlay);
    const names = [...new Set(cards.map(({ side }) => (side === seat.side ? "You" : seat.name(side))))];
    const icon = ({ side }, at) => (names.length > 1 && side !== cards[at - 1]?.side ? [sideIcon(side)] : []);
    const pictures = cards.flatMap((each, at) => [...icon(each, at), this.picture(each)]);
    if (legal.length && view.points && cards.length) {
      const isInUse = Boolean(card && !choice.card);
      const attributes = { class: "in-play", "aria-pressed": isInUse, "data-key": "in-play" };
      const element = button(pictures.pop(), () => this.surface.choose({ isAside: isInUse }), attributes);
      element.append(html("span", {}, `${view.points} more`));
      pictures.push(element);
    }
    return cards.length ? [html("p", {}, `${inWords(names)} played`), html("div", { class: "spread" }, ...pictures)] : [];
  }

  hand() {
    const { state: { view, log, legal }, seat, choice } = this.surface;
    const isStacked = view.hand.length > LOOSE_CARDS;
    const rank = ({ suit }) => SUITS_IN_HAND.indexOf(suit);
    const cards = [...(isStacked ? new Set(view.hand) : view.hand)].map(tankCard).sort((one, other) => rank(one) - rank(other));
    const drawn = cardsDrawnIn(log.findLast(({ side }) => side === seat.side));
    return cards.map((card, slot) => {
      const copies = isStacked ? view.hand.filter((name) => name === card.name).length : 1;
      const isNew = drawn.includes(card.name) && drawn.splice(drawn.indexOf(card.name), 1);
      const isChosen = choice.card === card.name && (choice.slot ?? cards.findIndex(({ name }) => name === card.name)) === slot;
      const element = button("", (event) => this.surface.pick(isChosen ? null : card.name, slot, !event.detail), {
        class: `${cardClass(card)}${legal.includes(`play ${card.name}`) ? "" : " resting"}`,
        "aria-label": [card.title, copies > 1 && `${copies} of them`, isNew && "new"].filter(Boolean).join(", "),
        "aria-pressed": isChosen,
        "data-key": `card-${slot}`,
        "data-card": card.name,
      });
      element.append(...cardFace(card), html("i", {}, isNew ? "new" : ""), html("em", {}, copies > 1 ? `×${copies}` : ""));
      return element;
    });
  }

  garage() {
    const { surface } = this;
    const { seat: { side }, choice: { stand }, map, field } = surface;
    return Array.from({ length: map.spare }, () => {
      const tank = { side, name: "unit", facing: stand?.facing ?? "n" };
      const element = html("div", { class: "parked" }, tankPicture(tankArt(tank)));
      if (stand) element.addEventListener("pointerdown", (down) => field.carry(down, tank, (cell) => surface.standOn(cell)));
      return element;
    });
  }

  turners() {
    return [["left", -1, "↺"], ["right", 1, "↻"]].map(([way, quarters, sign]) =>
      button(`${sign} Turn`, () => this.surface.turnStand(quarters), { "aria-label": `Turn ${way}`, "data-key": `turn-${way}` }),
    );
  }

  buttons() {
    const { surface } = this;
    const { state: { view, legal, turns }, choice, card, isSetUp } = surface;
    const deed = (key, text, detail, onClick, kind = "") => {
      const element = button(text, onClick, { class: kind, "data-key": key });
      element.append(html("small", {}, detail));
      return element;
    };
    const hinted = choice.hint ? " hinted" : "";
    if (choice.stand) return [deed("put", card ? "Bring it back" : "Put it down", "", () => surface.putDown(), `main${hinted}`)];
    if (isSetUp) return [];
    const why = whyNotEnd(surface);
    const kind = why ? "" : `${choice.card ? "" : "main"}${choice.hint === "end" ? hinted : ""}`;
    const unused = view.points && !choice.isAside ? `${view.points} unused` : "";
    const end = deed("end", "End turn", why || unused, () => surface.end(), kind);
    Object.assign(end, { ariaDisabled: Boolean(why) }).dataset.turn = turns;
    if (!legal.includes(`play ${choice.card}`)) return [end];
    if (choice.hint) return [deed("lay", "Play it", "", () => surface.carryOut(card.lead), `main${hinted}`), end];
    return [deed("discard", "Throw away", card.title, () => surface.discard()), end];
  }
}
