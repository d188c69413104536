// The pieces, the sea and the weapons, in units of one cell. Silhouettes are drawn in hundredths of a cell.

const SHIP_HULL = (half) => `M-${half} -13H${half}l-9 12H-${half - 5}z`;
const DIVER = "M-28 -17h54a10 8 0 0 1 0 16h-54l-10 -5v-6z";
const SILHOUETTES = {
  fort: "M-30 32V-10h12v9h11v-9h14v9h11v-9h12V32H8V20a8 8 0 0 0 -16 0v12zM-2 -10v-28l26 8l-22 8v12z",
  mine: "M-21 0a21 21 0 0 1 42 0a21 21 0 0 1 -42 0zM-4 -33h8v66h-8zM-33 -4h66v8h-66z"
    + "M-26 -20l6 -6l46 46l-6 6zM20 -26l6 6l-46 46l-6 -6z",
  battleship: `${SHIP_HULL(40)}M-12 -13v-15h7v-11h6v11h11v15zM15 -13v-11h21v4h-10v7zM-15 -13v-7h-21v-4h21z`,
  cruiser: `${SHIP_HULL(38)}M-22 -13v-19h7v11h6v-14h7v12h14v10zM16 -13v-8h16v3h-8v5z`,
  destroyer: `${SHIP_HULL(35)}M-18 -13l-4 -16h8l4 16zM-2 -13v-23h4v11h10l4 12z`,
  guard: `${SHIP_HULL(28)}M-13 -13v-12h9v-10h4v10h9l4 12z`,
  torpedo_boat: "M-24 -11L36 -19L22 -1H-24zM-8 -12l3 -14h13l9 11zM-40 -12h12v3h-12zM-37 -5h9v3h-9z",
  minesweeper: "M-14 -13H36l-9 12H-11zM4 -13v-16h14l4 16zM-10 -13l-20 -20l3 -3l24 23z"
    + "M-31 -33h3v18h-3zM-36 -9a6.5 6.5 0 0 1 13 0a6.5 6.5 0 0 1 -13 0z",
  submarine: `${DIVER}M-6 -17v-11h6v-10h10v4h-6v6h8v11z`,
  nuclear_submarine: `${DIVER}M8 -17v-13h14v13zM-21 -19l4 -6v-9l4 -7l4 7v9l4 6z`,
  minelayer: `${SHIP_HULL(36)}M10 -13v-18h12l4 18zM-32 -21a7 7 0 0 1 14 0a7 7 0 0 1 -14 0zM-14 -21a7 7 0 0 1 14 0a7 7 0 0 1 -14 0z`,
  carrier: "M-41 -18h82v5h-6l-6 12h-58l-5 -12h-7zM14 -18v-16h11v16zM-32 -35h4l3 4h17l7 5h-29z",
};
const ANY_SHIP = `${SHIP_HULL(36)}M-16 -13l4 -12h20l8 12z`;
const EMBLEMS = {
  armour: "M-43 -45h24v13q0 11 -12 16q-12 -5 -12 -16z",
  explodes: "M31 -49l4 10l10 -5l-4 10l9 4l-10 4l3 10l-9 -6l-6 9l-2 -10l-11 1l7 -8l-7 -8h11z",
};
const SHORT_NUMBERS = new Intl.NumberFormat("en", { notation: "compact" });

// A piece of a known kind is solid, with its power. One that is not is pale, and has a hull once it must be a ship.
function vesselArt(fleets, token, shots = 0) {
  const kind = fleets.kindOfToken(token);
  const tile = svg("rect", { class: "tile", x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: token.side === 1 ? 0.24 : 0.06 });
  const shape = (d, transform = "scale(.01)") => svg("path", { class: "shape", d, transform });
  const text = (words, y, size) => svg("text", { y, "font-size": size }, words);
  const parts = [];
  if (!kind) {
    const couldBe = token.name.split(" or ");
    const isShip = token.name !== "unknown piece" && !couldBe.includes("mine") && !couldBe.includes("fort");
    const mine = token.name === "fort or mine" && shape(SILHOUETTES.mine, "translate(0 -.18) scale(.006)");
    const above = isShip ? shape(ANY_SHIP) : mine;
    parts.push(...(above ? [above, text("?", 0.21, 0.42)] : [text("?", 0, 0.56)]));
  } else if (kind.power === undefined) parts.push(shape(SILHOUETTES[kind.id]));
  else {
    const isStandard = Object.hasOwn(SILHOUETTES, kind.id);
    const label = (isStandard ? "" : [...kind.name][0].toUpperCase()) + SHORT_NUMBERS.format(kind.power);
    parts.push(shape(isStandard ? SILHOUETTES[kind.id] : ANY_SHIP), text(label, 0.21, Math.min(0.44, 1.05 / label.length)));
    for (const [field, d] of Object.entries(EMBLEMS)) {
      if (kind[field]) parts.push(svg("path", { class: `emblem ${field}`, d, transform: "scale(.01)" }));
    }
  }
  const pip = (_, n) => svg("circle", { class: "pip", cx: 0.32, cy: 0.31 - 0.125 * n, r: 0.055 });
  const style = `vessel side-${token.side}${kind ? "" : " unknown"}`;
  return [svg("g", { class: style }, tile, ...parts, ...Array.from({ length: Math.min(3, shots) }, pip))];
}

function vesselIcon(fleets, token) {
  return svg("svg", { class: "icon", viewBox: "-.5 -.5 1 1", "aria-hidden": true }, ...vesselArt(fleets, token));
}

function blastCells(grid, cell, radius) {
  const middle = grid.places.get(cell);
  const isHit = ({ x, y }) => Math.abs(x - middle.x) <= radius && Math.abs(y - middle.y) <= radius;
  return [...grid.places.values()].filter(isHit).map((place) => place.cell);
}

// What a shot of the log leaves on the sea, and the shot itself on its way.
function weaponArt(grid, { text, strikes }, radius) {
  const weapon = text.match(/(?:fires|launches|sends) a (torpedo|missile|flight) /)?.[1];
  if (!weapon) return [];
  const [from, to] = strikes[0].map((cell) => grid.places.get(cell));
  const scorch = (cell) => drawnAt(grid.places.get(cell), [svg("rect", { class: "scorch", x: -0.5, y: -0.5, width: 1, height: 1 })]);
  const style = `--across:${from.x - to.x}px; --down:${from.y - to.y}px`;
  const shot = drawnAt(to, [svg("circle", { class: `flying ${weapon}`, r: 0.2, style })]);
  return [...(weapon === "missile" ? blastCells(grid, to.cell, radius).map(scorch) : []), shot];
}
