// A board to play on, which knows no game and fills the box that it is given. It needs /drawing/elements.js, board.js and
// board.css, and camera.js, lenses.js, gestures.js, trails.js and field.css. Each cell has a `[data-cell]` element.
//
// new Field(box, brief.board, options), where every option may be left out:
//   flipped            the last row is at the bottom. In a tight box a large board also turns a quarter, unless `upright`.
//   onTap(cell)        a click, a tap, or Enter at the cursor; onCancel() is Escape
//   mayDrag(cell)      whether its piece can be dragged; then onDrag(cell) as it is lifted, and onDrop(from, to or null)
//   ground(place)      SVG elements to draw over a cell {cell, sign}, round (0, 0) and in units of one cell
//   art(token)         the same, for a piece. Its `facing` is the way that it points on the screen.
//   trail(entry, grid) SVG elements to add to what an entry of the log leaves on the board
//   lenses             an element to hold the buttons for zooming, which otherwise lie over the board's corner
//   describe(cell)     what the cursor says of a cell, in place of its pieces and ground
// show(tokens)         draws the pieces
// mark({kind: cells})  replaces all marks. The kinds are those of MARKS; any other is a frame of class `mark KIND`.
// trace(entries)       leaves the trails, shots and losses of these log entries on the board; [] clears them
// retell(entries, log, say)  shows them again one by one, with say(entry) for each and say(null) at the end
// reveal(cells)        pans to them; closeIn(cells) also zooms, if a finger could not hit a cell; point(cell) moves the cursor
// carry(pointerdown, token, onDrop)  drags a piece from outside the board; onDrop(cell or null)
// layer("over")        an SVG group for a surface's own drawing, at grid.places.get(cell); onTurn() says that it was emptied
// destroy()

const MARKS = { selected: "selected", able: "can act", ready: "can act", move: "can go here", attack: "can be attacked",
  choice: "can be chosen", danger: "in danger", hint: "hinted" };
const SMALLEST_TARGET = 24; // pixels
const SIGHTS = "M-.47 0a.47 .47 0 1 0 .94 0a.47 .47 0 1 0 -.94 0M0 -.58v.2M0 .58v-.2M-.58 0h.2M.58 0h-.2";

class Field {
  constructor(box, plan, options = {}) {
    Object.assign(this, { plan, options, tokens: [], marks: {}, entries: [] });
    const label = "Board. Arrow keys move, N goes to the next marked cell, Enter chooses and Escape cancels.";
    this.board = svg("svg", { class: "board", tabindex: 0, role: "application", "aria-label": label });
    this.voice = html("p", { class: "voice", "aria-live": "polite" });
    this.element = html("div", { class: "field" }, this.board, this.voice);
    this.lenses = new Lenses(this, options.lenses ?? this.element.appendChild(html("div", { class: "corner" })));
    box.append(this.element);
    this.camera = new Camera(this.board, () => this.lenses.show());
    this.fit(false);
    this.cursor = this.grid.placeAt(this.grid.width / 2, this.grid.height - 1).cell;
    this.observer = new ResizeObserver(() => this.fit());
    this.observer.observe(this.element);
    listenForPointers(this);
    listenForCursor(this);
  }

  // Once it has been seen, the board turns only if its width changes, and not as a panel above or below it grows.
  fit(isSeen = true) {
    const box = this.element.getBoundingClientRect();
    if (box.width === this.seenWidth) return this.camera.frame(box, this.grid);
    if (isSeen) this.seenWidth = box.width;
    const [columns, rows] = [[...this.plan.rows[0]].length, this.plan.rows.length];
    const [upright, turned] = [Camera.fitting(box, columns, rows), Camera.fitting(box, rows, columns)];
    const isTurned = !this.options.upright && upright < SMALLEST_TARGET && turned > 1.15 * upright;
    const quarters = (this.options.flipped ? 2 : 0) + (isTurned ? 1 : 0);
    const before = this.grid;
    if (quarters !== before?.quarters) this.lay(new Grid(this.plan, quarters));
    this.camera.frame(box, this.grid);
    if (before && before !== this.grid) this.options.onTurn?.();
  }

  lay(grid) {
    drawGround(this.board, (this.grid = grid));
    const art = this.options.ground ? [...grid.places.values()].map((place) => drawnAt(place, this.options.ground(place))) : [];
    this.layer("pieces").before(svg("g", { class: "scenery" }, ...art.filter((cell) => cell.firstChild)));
    this.layer("marks").after(...["offers", "over", "pointer"].map((name) => svg("g", { class: name })));
    this.layer("pieces").before(svg("g", { class: "wakes" }));
    this.show(this.tokens);
    this.mark(this.marks);
    this.trace(this.entries);
  }

  layer(name) {
    return this.board.querySelector(`:scope > .${name}`);
  }

  show(tokens) {
    this.endRetelling?.();
    this.drawPieces((this.tokens = tokens));
  }

  // Pieces that share a cell are drawn smaller, side by side.
  drawPieces(tokens) {
    const crowds = new Map(this.placesOf(tokens.map(({ cell }) => cell)).map(({ cell }) => [cell, []]));
    for (const token of tokens) crowds.get(token.cell)?.push(token);
    const drawn = [...crowds].flatMap(([cell, crowd]) => {
      const [{ x, y }, across] = [this.grid.places.get(cell), Math.ceil(Math.sqrt(crowd.length))];
      const offset = (number, of) => (number - (of - 1) / 2) / across;
      return crowd.map((token, n) => {
        const at = [x + offset(n % across, across), y + offset(Math.floor(n / across), Math.ceil(crowd.length / across))];
        return svg("g", { "data-on": cell, transform: `translate(${at}) scale(${1 / across})` }, ...this.art(token));
      });
    });
    this.layer("pieces").replaceChildren(...drawn);
  }

  art(token) {
    const ways = Object.keys(TURNS);
    const turned = { ...token, facing: token.facing && ways[(ways.indexOf(token.facing) + this.grid.quarters) % 4] };
    return this.options.art?.(turned) ?? [piece({ ...turned, place: { x: 0, y: 0 } })];
  }

  mark(marks) {
    this.marks = marks;
    const drawn = Object.entries(marks).flatMap(([kind, cells]) =>
      this.placesOf(cells).map((place) => drawnAt(place, [markShape(kind, place.cell)])),
    );
    this.layer("offers").replaceChildren(...drawn);
  }

  // The cells that N goes through: the hinted ones first.
  offered() {
    const { hint = [], selected, danger, ...others } = this.marks;
    return this.placesOf([...hint, ...Object.values(others).flat()]).map(({ cell }) => cell);
  }

  trace(entries) {
    drawTrails(this, (this.entries = entries));
    this.lenses.follow(cellsOf(this.grid, entries));
  }

  retell(entries, log, say) {
    retellOn(this, entries, log, say);
  }

  placesOf(cells) {
    return [...new Set(cells)].map((cell) => this.grid.places.get(cell)).filter(Boolean);
  }

  tokenOn(cell) {
    return this.tokens.find((token) => token.cell === cell);
  }

  cellAt(event) {
    const { left, right, top, bottom } = this.board.getBoundingClientRect();
    if (event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom) return null;
    const { x, y } = this.camera.pointAt(event);
    return this.grid.placeAt(x, y)?.cell ?? null;
  }

  reveal(cells) {
    this.camera.reveal(this.placesOf(cells));
  }

  closeIn(cells) {
    const [place] = this.placesOf(cells);
    if (place && this.isTouched && this.camera.size < SMALLEST_TARGET) this.camera.zoom(TOUCH_SIZE, place);
    this.reveal(cells);
  }

  point(cell) {
    const place = this.grid.places.get((this.cursor = cell));
    this.board.classList.add("keyed");
    this.layer("pointer").replaceChildren(drawnAt(place, [markShape("cursor", cell)]));
    this.camera.reveal([place]);
    const pieces = this.tokens.filter((token) => token.cell === cell).map(({ name, side }) => `${name} of side ${side}`);
    const what = this.options.describe?.(cell) ?? (pieces.join(", ") || this.plan.legend[place.sign]?.name || "empty");
    const marks = Object.keys(MARKS).filter((kind) => this.marks[kind]?.includes(cell));
    this.voice.textContent = [`${cell}: ${what}`, ...marks.map((kind) => MARKS[kind])].join(", ");
  }

  // Draws a piece under a pointer, or with null puts it away. Returns whether it has just been lifted.
  hover(token, event) {
    const isLifted = !this.ghost;
    if (!token) this.ghost = this.ghost?.remove();
    const places = token ? this.placesOf([this.cellAt(event)]) : [];
    this.layer("pointer").replaceChildren(...places.map((place) => drawnAt(place, [markShape("drop", place.cell)])));
    if (!token) return false;
    this.ghost ??= this.element.appendChild(svg("svg", { class: "board ghost", viewBox: "-.5 -.5 1 1" }, ...this.art(token)));
    const size = Math.max(56, 1.2 * this.camera.size);
    this.ghost.style.cssText = `left:${event.clientX}px; top:${event.clientY}px; width:${size}px; height:${size}px`;
    return isLifted;
  }

  carry(down, token, onDrop) {
    followPointer(down, {
      slide: (event) => this.hover(token, event),
      lift: (event, hasSlid) => {
        this.hover(null);
        if (event && hasSlid) onDrop(this.cellAt(event));
      },
    });
  }

  destroy() {
    this.endRetelling?.();
    this.observer.disconnect();
  }
}

function drawnAt({ x, y }, children) {
  return svg("g", { transform: `translate(${x} ${y})` }, ...(children ?? []));
}

function markShape(kind, cell) {
  const named = { class: `mark ${kind}`, "data-marks": cell };
  if (kind === "move") return svg("circle", { ...named, r: 0.19 });
  if (kind === "attack") return svg("path", { ...named, d: SIGHTS });
  return svg("rect", { ...named, x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.14 });
}
