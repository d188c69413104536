// What is not on the board: a scene's notes, and the kit's cards, dice and counters with one's own nearest.

class Things {
  #known = new Map();

  constructor(seat, onPick) {
    Object.assign(this, { seat, onPick, groups: [], sources: new Sources() });
    this.notes = html("ul", { class: "facts" });
    this.tabletop = html("div", { class: "tabletop" });
    this.purse = html("div", { class: `tabletop purse side-${seat.side}` }); // one's own counters, which never scroll away
    this.element = html("div", { class: "things" }, html("div", { class: "laid" }, this.notes, this.tabletop), this.purse);
  }

  // The drawing tells what is new by identity, so equal things must be one object.
  #one(thing) {
    const key = JSON.stringify(thing);
    return this.#known.get(key) ?? this.#known.set(key, thing).get(key);
  }

  #groupsOf({ groups }) {
    return groups.map((group) =>
      this.#one({ ...group, slot: `${group.side} ${group.label}`, faces: group.faces.map((face) => this.#one(face)) }),
    );
  }

  show(scene, before, actions) {
    const { brief, side: own, name, worded } = this.seat;
    this.#known.clear();
    const nearness = ({ side }) => (side === own ? 2 : side ? 0 : 1);
    this.groups = this.#groupsOf(scene).sort((one, other) => nearness(one) - nearness(other));
    this.sources.learn(actions, this.groups);
    this.notes.replaceChildren(...notesOf(scene.notes, before.notes, worded));
    const sides = brief.seats.map((_, at) => name(at + 1) + (at + 1 === own ? " (you)" : ""));
    drawTabletop(this.tabletop, { sides }, this.groups, this.#groupsOf(before));
    for (const area of this.tabletop.querySelectorAll(`.area[class*="side-"]:not(.side-${own})`)) area.classList.add("far");
    this.purse.replaceChildren(...this.tabletop.querySelectorAll(`.area.side-${own} .tallies`));
    this.tabletop.querySelector(`.area.side-${own}:has(.piles:empty)`)?.remove();
    for (const card of this.cards()) {
      filled(card, { role: "button", "aria-label": card.title.replaceAll("\n", ", ") }, []);
      card.addEventListener("click", () => this.onPick(card));
      card.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), card.click()));
    }
    this.element.hidden = !scene.notes.length && !scene.groups.length;
  }

  cards() {
    return [...this.tabletop.querySelectorAll(".face")];
  }

  mark(actions, picked, hinted) {
    const [playable, pointed] = [actions, hinted].map((some) => this.sources.cardsOf(some, this.groups));
    for (const card of this.cards()) {
      const key = `${card.closest(".pile").dataset.slot}\n${card.dataset.name}`;
      card.classList.toggle("playable", playable.has(key));
      card.classList.toggle("hinted", pointed.has(key));
      card.ariaPressed = picked.includes(card);
      card.tabIndex = playable.has(key) || !card.closest(".far") ? 0 : -1;
    }
  }

  // With no card to play, one's own things are what matters.
  bringIntoSight() {
    const card = this.tabletop.querySelector(".hinted") ?? this.tabletop.querySelector(".playable");
    for (const part of [card?.closest(".pile") ?? this.tabletop.lastChild, card]) part?.scrollIntoView({ block: "nearest" });
  }
}
