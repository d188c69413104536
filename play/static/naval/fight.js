// A fight, while its groups are made. A formality looks the same, with no ship to add.

class NavalFight {
  constructor(surface) {
    const { seat, field, cards } = surface;
    Object.assign(this, { surface, seat, field, cards });
  }

  static groupsOf({ formality, view }) {
    return formality ? formality.cells.map((cell) => [cell]) : view.fight && [view.fight.attacker, view.fight.defender];
  }

  show(state) {
    Object.assign(this, { state, groups: NavalFight.groupsOf(state) });
    this.joiners = state.legal.filter((action) => action.startsWith("join ")).map((action) => action.split(" ")[1]);
    this.draw();
    const cells = [...this.groups.flat(), ...this.joiners];
    this.field.closeIn(cells);
    this.field.cursor = this.joiners[0] ?? cells[0];
  }

  draw(words, hinted) {
    const { state, groups, joiners } = this;
    const { pieces } = state.view;
    const isAttack = pieces[groups[0][0]].owner === this.seat.side;
    const done = { id: "done", text: isAttack ? "Fight!" : "Defend!", act: () => this.seat.play("done"), isMain: true };
    const opening = isAttack ? "The defence is shown." : `${this.seat.name(3 - this.seat.side)} asks your ship on ${groups[1][0]}!`;
    const usual = state.formality ? this.seat.worded(state.formality.text)
      : `${opening} Add ships in green frames if you like, then press ${done.text}`;
    this.surface.present({
      words: state.legal.length ? words ?? usual : "",
      marks: { fighting: groups.flat(), choice: joiners, hint: joiners.filter((cell) => hinted === `join ${cell}`) },
      body: [this.cards.fight(pieces, groups, !isAttack || Boolean(state.formality))],
      buttons: state.legal.length ? [done] : [],
      hinted,
    });
  }

  tap(cell) {
    if (this.joiners.includes(cell)) return this.seat.play(`join ${cell}`);
    if (!this.state.view.pieces[cell]) return this.draw();
    const isIn = this.groups.flat().includes(cell);
    this.draw(`${capitalised(this.surface.describe(cell))} on ${cell} ${isIn ? "is in the fight" : "cannot be added by you"}.`);
  }

  mayDrag() {
    return false;
  }

  cancel() {
    this.draw();
  }

  hint(action) {
    const cell = action.split(" ")[1];
    this.draw(cell ? `Hint: add your ship on ${cell}.` : "Hint: add no more ships.", action);
    this.field.reveal([cell]);
  }
}
