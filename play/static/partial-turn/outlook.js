// What a player of Partial Turn is looking at, and what follows from that, the `state` and the `map`.
//
// `choice` is cleared by each new state:
//   card, slot   a card of the hand      isAside  the card in play is not wanted      tank  a tank of any side
//   goal         a cell that several tanks could drive to                             stand a tank not yet put down
//   hint, hinted the hinted action and its cell                                       note  what to say of the last tap

class TankOutlook {
  choice = {};
  isBusy = false; // actions are being sent

  get isSetUp() {
    const { turns, view, ending } = this.state;
    return !turns && !ending && !view.card && !view.hand.length;
  }

  // The card that is being looked at or used. `lead` is what must be sent before its points can be spent.
  get card() {
    const [{ view, legal }, { card, isAside }] = [this.state, this.choice];
    if (this.isBusy) return null;
    if (card) return { ...tankCard(card), lead: [`play ${card}`], mayUse: legal.includes(`play ${card}`) };
    return legal.length && view.points && !isAside ? { ...tankCard(view.card), points: view.points, lead: [], mayUse: true } : null;
  }

  get allOffers() {
    return this.card && !this.choice.stand ? this.map.offers(this.card) : [];
  }

  // Once a tank or a goal is chosen, only the drives that go with it.
  get offers() {
    const [all, { tank, goal }] = [this.allOffers, this.choice];
    const narrowed = all.filter((offer) => offer.kind === "move" && (goal ? offer.cell === goal : offer.tank === tank));
    return narrowed.length ? narrowed : all;
  }

  get mayReinforce() {
    const { card, map } = this;
    return card?.suit === "fire" && card.mayUse && map.rules.reinforcements && map.spare > 0 && map.freeBase.length > 0;
  }

  // What the rivals have done since this side last acted. A side that is out sees one turn at a time.
  get rivalsPlay() {
    const [{ log, view }, { side }] = [this.state, this.seat];
    return sinceOwn(log, side).filter(({ turn }) => !view.out.includes(side) || turn === log.at(-1).turn);
  }

  get kept() {
    const { card, slot, isAside } = this.choice;
    return { card, slot, isAside };
  }
}
