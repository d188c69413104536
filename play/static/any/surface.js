// The play area of any game.

SURFACES.any = class {
  constructor(element, seat) {
    Object.assign(this, { element, seat });
  }

  show(state) {
    this.element.replaceChildren(...state.legal.map((action) => button(action, () => this.seat.play(action))));
  }

  hint(action) {
    [...this.element.children].find((each) => each.textContent === action).focus();
  }

  retell() {}
};
