// Drawing a board, in units of one cell.

const BODIES = [
  "M-.34 0a.34 .34 0 1 0 .68 0a.34 .34 0 1 0 -.68 0z",
  "M-.31 -.31h.62v.62h-.62z",
  "M0 -.42L.42 0L0 .42L-.42 0z",
  "M-.19 -.33h.38L.38 0L.19 .33h-.38L-.38 0z",
  "M0 -.4L.39 -.11L.24 .34H-.24L-.39 -.11z",
  "M-.34 -.32h.68v.34L0 .41L-.34 .02z",
  "M-.17 -.38h.34v.21h.21v.34h-.21v.21h-.34v-.21h-.21v-.34h.21z",
  "M-.2 -.32h.4L.4 .32H-.4z",
];
const TURNS = { n: 0, e: 90, s: 180, w: 270 };
const CELL = /\b[a-z]{1,2}\d{1,2}\b/g;

// Where each cell's middle is drawn, with y counted from the top, once the board is turned so many quarters clockwise.
class Grid {
  constructor(board, quarters = 0) {
    const [columns, rows] = [[...(board.rows[0] ?? "")].length, board.rows.length];
    Object.assign(this, { board, quarters });
    [this.width, this.height] = quarters % 2 ? [rows, columns] : [columns, rows];
    const turned = (x, y) => [[x, y], [rows - y, x], [columns - x, rows - y], [y, columns - x]][quarters];
    const places = board.rows.flatMap((signs, down) =>
      [...signs].map((sign, across) => {
        const [[x, y], column, row] = [turned(across + 0.5, down + 0.5), columnName(across), rows - down];
        return { cell: column + row, column, row, sign, x, y };
      }),
    );
    this.places = new Map(places.map((place) => [place.cell, place]));
  }

  placesIn(text) {
    return ((text ?? "").match(CELL) ?? []).map((cell) => this.places.get(cell)).filter(Boolean);
  }

  placeAt(x, y) {
    return [...this.places.values()].find((place) => place.x === Math.floor(x) + 0.5 && place.y === Math.floor(y) + 0.5);
  }
}

function drawGround(element, { width, height, board, places, quarters }) {
  element.setAttribute("viewBox", `-0.7 -0.1 ${width + 0.8} ${height + 0.8}`);
  const all = [...places.values()];
  const ground = all.map(({ cell, sign, x, y }) => {
    const fill = board.legend[sign]?.colour ?? "#f4f1e8";
    return svg("rect", { class: "ground", "data-cell": cell, x: x - 0.5, y: y - 0.5, width: 1, height: 1, fill });
  });
  const label = (x, y, text) => svg("text", { class: "coordinate", x, y }, text);
  const [down, across] = quarters % 2 ? ["column", "row"] : ["row", "column"];
  const left = all.filter(({ x }) => x < 1).map((place) => label(-0.35, place.y, place[down]));
  const below = all.filter(({ y }) => y < 1).map((place) => label(place.x, height + 0.35, place[across]));
  const layer = (name, children = []) => svg("g", { class: name }, ...children);
  element.replaceChildren(...ground, layer("pieces"), layer("marks"), layer("left", left), layer("below", below));
}

function columnName(column) {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));
}

function piece({ cell, side, sign, name, facing, marked, place }) {
  const nose = { class: "nose", d: "M-.22 -.27L0 -.53L.22 -.27z", transform: `rotate(${TURNS[facing]})` };
  return svg(
    "g",
    { class: `piece side-${side}${sign === "?" ? " unknown" : ""}`, transform: `translate(${place.x} ${place.y})` },
    svg("title", {}, `${cell}: ${name} of side ${side}${facing ? `, facing ${facing}` : ""}`),
    ...(marked ? [svg("circle", { class: "halo", r: 0.49 })] : []),
    svg("path", { class: "body", d: BODIES[side - 1] }),
    ...(facing in TURNS ? [svg("path", nose)] : []),
    svg("text", {}, sign),
  );
}

function sideIcon(side) {
  const body = svg("path", { class: "body", d: BODIES[side - 1] });
  return svg("svg", { viewBox: "-.5 -.5 1 1", class: `piece side-${side}`, "aria-hidden": true }, body);
}

function drawPosition(element, pieces, step) {
  element.querySelector(".pieces").replaceChildren(...pieces.filter((token) => token.place).map(piece));
  drawMarks(element, step);
}

// What became of the pieces that went from their cells. One that left a cell while its side came onto another only
// moved, and the piece on the cell `mover` is the first to be taken so.
function shiftsOf({ came, went }, mover) {
  const without = (tokens, others) => tokens.filter((t) => !others.some((o) => o.cell === t.cell && o.side === t.side));
  const left = without(went, came).sort((one, other) => (other.cell === mover) - (one.cell === mover));
  const arrived = without(came, went);
  const [free, moved, losses] = [[...arrived], [], []];
  for (const token of left) {
    const arrival = free.findIndex((other) => other.side === token.side);
    if (arrival < 0) losses.push(token);
    else moved.push([token, ...free.splice(arrival, 1)]);
  }
  return { left, arrived, moved, losses };
}

// A step's marks: a frame on each cell that it names, a cross on each loss, and an arrow for each move and strike.
function drawMarks(element, { named, losses, moves, strikes }) {
  const cells = new Map([...named, ...moves.flat(), ...strikes.flat()].map((place) => [place.cell, place]));
  const frame = ({ x, y }) => svg("rect", { x: x - 0.48, y: y - 0.48, width: 0.96, height: 0.96, rx: 0.1 });
  const cross = ({ side, place: { x, y }, size = 0.54 }) =>
    svg("path", { class: `lost side-${side}`, d: `M${x - size / 2} ${y - size / 2}l${size} ${size}m0 ${-size}l${-size} ${size}` });
  element.querySelector(".marks").replaceChildren(
    ...[...cells.values()].map(frame),
    ...losses.filter((token) => token.place).map(cross),
    ...moves.flatMap(([from, to]) => arrow(from, to, "move")),
    ...strikes.flatMap(([from, to]) => arrow(from, to, "shot")),
  );
}

function arrow(from, to, kind) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (!length) return [];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [transform, tip] = [`translate(${from.x} ${from.y}) rotate(${angle})`, length - 0.33];
  return [
    svg("path", { class: kind, transform, d: `M.3 0H${tip}` }, svg("title", {}, `${from.cell} to ${to.cell}`)),
    svg("path", { transform, d: `M${tip - 0.16} -.14L${tip} 0L${tip - 0.16} .14` }),
  ];
}

// Each side's standing over the whole game, in a box of 1000 by 100. Returns the line that marks the present.
function drawLead(element, game) {
  const values = game.frames.flatMap((frame) => frame.standing);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const height = (value) => 50 - (84 * (value - (low + high) / 2)) / Math.max(high - low, 0.1);
  const lines = game.bots.map((_, side) => {
    const points = game.frames.map((frame, index) => `${(1000 * index) / (game.last || 1)},${height(frame.standing[side])}`);
    return svg("polyline", { class: `side-${side + 1}`, points: points.join(" ") });
  });
  const now = svg("path", { d: "M0 0V100" });
  element.replaceChildren(...lines, now);
  return now;
}
