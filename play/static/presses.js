// The second half of a double click must not land on whatever the first half brought up.

const DOUBLE_CLICK = 500; // milliseconds
const DOUBLE_TAP = 300;
const FINGER = 24; // pixels

class Presses {
  isEcho = false;
  #last = null;
  #counted = null; // the last press that made a move or changed the screen

  constructor() {
    const listen = (kind, listener) => addEventListener(kind, listener, { capture: true });
    const isSoon = (event, limit) => this.#counted && event.timeStamp - this.#counted.timeStamp < limit;
    const isNear = ({ x, y }) => Math.hypot(x - this.#counted.x, y - this.#counted.y) < FINGER;
    const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
    listen("pointerdown", (event) => {
      if (!this.isEcho && this.#last !== this.#counted) this.#counted = null;
      this.isEcho = Boolean(event.pointerType === "touch" && isSoon(event, DOUBLE_TAP) && isNear(event));
      this.#last = event;
    });
    listen("mousedown", (event) => {
      if (this.#last?.pointerType !== "touch") this.isEcho = Boolean(event.detail > 1 && isSoon(event, DOUBLE_CLICK));
    });
    listen("click", (event) => this.isEcho && event.detail && swallow(event));
    listen("keydown", (event) => {
      [this.isEcho, this.#last] = [false, null];
      if (event.repeat && ["Enter", " "].includes(event.key) && !event.target.closest("dialog")) swallow(event);
    });
  }

  count() {
    this.#counted = this.#last;
  }
}

const presses = new Presses();
