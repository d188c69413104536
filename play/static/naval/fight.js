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

  draw({ words, hinted, looked } = {}) {
    const { state, groups, joiners } = this;
    const { pieces } = state.view;
    const isAttack = pieces[groups[0][0]].owner === this.seat.side;
    const done = { id: "done", text: isAttack ? "Fight!" : "Defend!", act: () => this.seat.play("done"), isMain: true };
    const rival = this.seat.name(3 - this.seat.side);
    const opening = isAttack ? `${rival} has answered.` : `${rival} asks your ship on ${groups[1][0]}!`;
    const usual = state.formality ? this.seat.worded(state.formality.text)
      : `${opening} Choose ships in green frames to add their power, or press ${done.text}`;
    this.surface.present({
      words: state.legal.length ? words ?? usual : "",
      marks: { fighting: groups.flat(), choice: joiners, hint: joiners.filter((cell) => hinted === `join ${cell}`) },
      body: [
        this.cards.fight(pieces, groups, !isAttack || Boolean(state.formality)),
        ...(looked ? [this.cards.piece(looked, pieces[looked])] : []),
      ],
      buttons: state.legal.length ? [done] : [],
      hinted,
    });
  }

  tap(cell) {
    if (this.joiners.includes(cell)) return this.seat.play(`join ${cell}`);
    if (!this.state.view.pieces[cell]) return this.draw();
    const isIn = this.groups.flat().includes(cell);
    const words = `${this.surface.describe(cell)} on ${cell} ${isIn ? "is in the fight" : "cannot be added now"}.`;
    this.draw({ words, looked: cell });
  }

  mayDrag() {
    return false;
  }

  cancel() {
    this.draw();
  }

  hint(action) {
    const cell = action.split(" ")[1];
    this.draw({ words: cell ? `Hint: add your ship on ${cell}.` : "Hint: add no more ships.", hinted: action });
    this.field.reveal([cell]);
  }
}
