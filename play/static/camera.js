// What part of a board is in sight. `size` is a cell's side in pixels, and `x` and `y` are the top left corner, in cells.

const LARGEST_SIZE = 84;
const TOUCH_SIZE = 40;
const RIM = 16; // pixels, for the coordinates

class Camera {
  constructor(board, onMove) {
    Object.assign(this, { board, onMove, x: 0, y: 0, size: 0, whole: 0 });
  }

  static fitting(box, width, height) {
    return Math.max(1, Math.min(LARGEST_SIZE, (box.width - RIM - 2) / width, (box.height - RIM - 2) / height));
  }

  get isClose() {
    return this.size > this.whole + 0.5;
  }

  frame(box, grid) {
    const size = this.isClose && grid === this.grid ? this.size : 0;
    Object.assign(this, { box, grid, whole: Camera.fitting(box, grid.width, grid.height) });
    this.move(this.x, this.y, size);
  }

  move(x, y, size = this.size) {
    const { box, grid } = this;
    this.size = Math.max(this.whole, Math.min(LARGEST_SIZE, size));
    const [width, height, rim, edge] = [box.width, box.height, RIM, 2].map((pixels) => pixels / this.size);
    const within = (value, low, high) => (low > high ? (low + high) / 2 : Math.max(low, Math.min(high, value)));
    this.x = within(x, -rim, grid.width + edge - width);
    this.y = within(y, -edge, grid.height + rim - height);
    this.board.setAttribute("viewBox", `${this.x} ${this.y} ${width} ${height}`);
    this.board.style.setProperty("--pixel", 1 / this.size);
    const left = Math.max(this.x + rim / 2, -rim / 2) + 0.35;
    const below = Math.min(this.y + height - rim / 2, grid.height + rim / 2) - grid.height - 0.35;
    this.board.querySelector(".left").setAttribute("transform", `translate(${left} 0)`);
    this.board.querySelector(".below").setAttribute("transform", `translate(0 ${below})`);
    this.onMove();
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.board.getBoundingClientRect();
    return { x: this.x + (clientX - left) / this.size, y: this.y + (clientY - top) / this.size };
  }

  isInSight({ x, y }) {
    return x > this.x && y > this.y && x < this.x + this.box.width / this.size && y < this.y + this.box.height / this.size;
  }

  // The point stays where it is on the screen.
  zoom(size, { x, y }) {
    const ratio = this.size / Math.max(this.whole, Math.min(LARGEST_SIZE, size));
    this.move(x - (x - this.x) * ratio, y - (y - this.y) * ratio, size);
  }

  // Pans as little as will bring these places into sight, and the first of them if they do not all fit.
  reveal(places) {
    const [width, height] = [this.box.width / this.size, this.box.height / this.size];
    let { x, y } = this;
    for (const place of [...places].reverse()) {
      x = Math.min(place.x - 1.2, Math.max(place.x + 1.2 - width, x));
      y = Math.min(place.y - 1.2, Math.max(place.y + 1.2 - height, y));
    }
    this.move(x, y);
  }
}
