// Pictures of the ground, the tanks, the flags and the cards. Each is drawn round (0, 0), one cell across.

const TANK_SHAPES = {
  tree: "M0 -.2l.13 .17h-.06l.11 .17h-.36l.11 -.17h-.06z",
  waves: "M-.36 -.14q.09 -.12 .18 0t.18 0t.18 0M-.18 .2q.09 -.12 .18 0t.18 0t.18 0",
  mortar: "M-.48 -.16h.96M-.48 .16h.96M0 -.48v.32M-.24 -.16v.32M.24 -.16v.32M0 .16v.32",
  mound: "M-.44 .3Q-.2 -.32 0 -.12Q.16 -.5 .44 .3z",
  swing: "M-.36 -.3A.47 .47 0 0 1 .45 -.08M.5 -.26L.45 -.08L.29 -.18",
  about: "M0 -.45A.45 .45 0 0 1 0 .45M.15 .29L0 .45L.19 .54",
  arrow: "M0 -.42L.34 0H.14V.38H-.14V0H-.34z",
  bend: "M-.3 .42V-.02Q-.3 -.26 -.06 -.26H.1V-.44L.44 -.15L.1 .14V-.04H0Q-.08 -.04 -.08 .04V.42z",
  hairpin: "M-.4 .42V-.1A.34 .34 0 0 1 .28 -.1V.08H.46L.17 .44L-.12 .08H.06V-.1A.12 .12 0 0 0 -.18 -.1V.42z",
  buckler: "M0 -.46Q.18 -.33 .38 -.33V0Q.38 .3 0 .48Q-.38 .3 -.38 0V-.33Q-.18 -.33 0 -.46z",
  both: "M0 -.48L.3 -.16H.11V.16H.3L0 .48L-.3 .16H-.11V-.16H-.3z",
  burst: "M0 -.5L.1 -.22L.36 -.38L.25 -.1L.5 0L.24 .11L.37 .38"
    + "L.09 .24L0 .5L-.1 .23L-.36 .37L-.24 .1L-.5 0L-.25 -.1L-.37 -.37L-.1 -.23z",
};

function tankShape(name, attributes = {}) {
  return svg("path", { class: name, d: TANK_SHAPES[name], ...attributes });
}

function tankPicture(...children) {
  return svg("svg", { viewBox: "-.55 -.55 1.1 1.1", "aria-hidden": true }, ...children);
}

function wallArt() {
  return [svg("rect", { class: "bricks", x: -0.48, y: -0.48, width: 0.96, height: 0.96 }), tankShape("mortar")];
}

// `base` is the side whose base the cell is, if any.
function terrainArt(sign, base) {
  const tree = (at) => tankShape("tree", { transform: `translate(${at}) scale(1.25)` });
  return [
    ...(base ? [svg("rect", { class: `base side-${base}`, x: -0.48, y: -0.48, width: 0.96, height: 0.96 })] : []),
    ...("*A".includes(sign) ? [tankShape("mound")] : []),
    ...(FORESTS.includes(sign) ? ["-.22 -.18", ".22 -.14", "0 .24"].map(tree) : []),
    ...(sign === "~" ? [tankShape("waves")] : []),
    ...(sign === "#" ? wallArt() : []),
  ];
}

// The turret and the flag bear the side's shape, for those who cannot tell the colours apart.
function tankArt({ side, facing, marked }) {
  const track = (x) => svg("rect", { class: "track", x, y: -0.14, width: 0.17, height: 0.58, rx: 0.07 });
  return svg(
    "g",
    { class: `tank side-${side}${marked ? " unloaded" : ""}`, transform: `rotate(${TURNS[facing]})` },
    track(-0.36),
    track(0.19),
    svg("path", { class: "tread", d: "M-.275 -.09V.4M.275 -.09V.4" }),
    svg("path", { class: "hull", d: "M-.24 .41V-.1L0 -.32L.24 -.1V.41z" }),
    svg("path", { class: "gun", d: "M-.055 .1V-.36H-.1V-.49H.1V-.36H.055V.1z" }),
    svg("path", { class: "turret", d: BODIES[side - 1], transform: "translate(0 .16) scale(.44)" }),
  );
}

// It lies round a tank. The badge stays upright, whichever way the tank faces.
function shieldArt() {
  const badge = tankShape("buckler", { transform: "translate(-.31 .3) scale(.4)" });
  return svg("g", { class: "shield" }, svg("circle", { r: 0.46 }), badge);
}

function tokenArt(token) {
  if (token.name === "flag") return [flagArt(token.side)];
  return [tankArt(token), ...(token.name === "shielded unit" ? [shieldArt()] : [])];
}

function flagArt(side) {
  return svg(
    "g",
    { class: `flag side-${side}` },
    svg("path", { class: "pole", d: "M-.27 -.4V.4M-.39 .4h.24" }),
    svg("path", { class: "cloth", d: "M-.25 -.38q.17 -.08 .33 0t.33 0v.46q-.17 .08 -.33 0t-.33 0z" }),
    svg("path", { class: "emblem", d: BODIES[side - 1], transform: "translate(.08 -.15) scale(.36)" }),
  );
}

function swingArt(suit, kind) {
  const mirror = { class: `swinging ${kind}`, transform: `scale(${suit === "left" ? -1.1 : 1.1} 1.1)` };
  const shape = suit === "uturn" ? "about" : "swing";
  return svg("g", mirror, tankShape(shape, { class: "rim" }), tankShape(shape));
}

// What is printed on a card. Its element takes the classes of `cardClass`.
function cardFace({ suit, points }) {
  const shape = { move: "both", fire: "burst", uturn: "hairpin", shield: "buckler" }[suit] ?? "bend";
  return [
    tankPicture(tankShape(shape, { class: "", transform: `scale(${suit === "left" ? -1 : 1} 1)` })),
    html("b", {}, shape === "bend" || suit === "move" ? points : ""),
    html("span", {}, suitTitle(suit)),
  ];
}

function cardClass({ suit }) {
  return `order suit-${suit}`;
}
