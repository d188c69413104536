// Drawing the cards, dice and counters of a game that is made with the kit.

const MOST_BACKS = 7; // of a side's pile, beyond which it is drawn as one stack
const MOST_SPREAD = 8; // cards of a pile, beyond which copies lie on each other
const LONG_VALUE = 9; // characters, beyond which a card's field is text of its own
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // on a grid of three by three

// What is shared comes first, and then each side's own. What was not there in `before` is marked as new.
function drawTabletop(element, game, groups, before) {
  const areas = [...new Set(groups.map((group) => group.side))].map((side) => {
    const own = groups.filter((group) => group.side === side);
    const draw = (group) => groupOf(group, before.find((each) => each.slot === group.slot) ?? group);
    const counters = own.filter((group) => group.kind === "counter").map(draw);
    const title = side ? [html("h4", {}, sideIcon(side), html("span", {}, game.sides[side - 1]))] : [];
    return html(
      "div",
      { class: side ? `area side-${side}` : "area" },
      html("div", { class: "tallies" }, ...title, ...counters),
      html("div", { class: "piles" }, ...own.filter((group) => group.kind !== "counter").map(draw)),
    );
  });
  element.replaceChildren(...areas);
}

function groupOf(group, before) {
  const { label, kind, faces, unseen } = group;
  const fresh = group === before ? "" : " fresh";
  if (kind === "counter") return html("span", { class: `tally${fresh}` }, `${label} `, html("b", {}, faces[0]?.name ?? "?"));
  const things = kind === "dice" ? [...faces, ...Array(unseen).fill(null)].map(dieOf) : cardsOf(group, before);
  const caption = html("figcaption", {}, label, " ", html("b", {}, kind === "cards" ? grouped(faces.length + unseen) : ""));
  const spread = html("div", { class: "spread" }, ...things);
  return html("figure", { class: `pile ${kind}${fresh}`, "data-slot": group.slot }, caption, spread);
}

function cardsOf({ side, faces, unseen }, before) {
  const back = (kind, text) => html("div", { class: `back ${kind}`, role: "img", "aria-label": "Face down" }, text);
  const isFanned = side && !faces.length && unseen <= MOST_BACKS;
  const backs = Array.from({ length: isFanned ? unseen : Math.min(1, unseen) }, () =>
    isFanned ? back("fanned", "") : back("stack", html("b", {}, grouped(unseen))),
  );
  const [old, stacks] = [[...before.faces], []];
  for (const face of faces) {
    if (faces.length <= MOST_SPREAD || stacks.at(-1)?.face !== face) stacks.push({ face, copies: 0, isNew: false });
    stacks.at(-1).copies++;
    if (old.includes(face)) old.splice(old.indexOf(face), 1);
    else stacks.at(-1).isNew = true;
  }
  return backs.length || stacks.length ? [...backs, ...stacks.map(cardOf)] : [html("div", { class: "vacant" })];
}

function cardOf({ face: { name, cost, lines }, copies, isNew }) {
  const line = ([label, value]) =>
    value.length > LONG_VALUE ? html("p", { class: "wording" }, value) : html("p", {}, html("span", {}, label), html("b", {}, value));
  const whole = [name, ...(cost ? [`cost: ${cost}`] : []), ...lines.map((pair) => pair.join(": "))].join("\n");
  const isBare = !cost && !lines.length && [...name].length < 4;
  return html(
    "div",
    { class: `face${isNew ? " fresh" : ""}${isBare ? " bare" : ""}`, title: whole, "data-name": name },
    html("header", {}, ...(cost ? [html("b", { class: "cost", "aria-label": `cost ${cost}` }, cost)] : []), html("bdi", {}, name)),
    ...lines.map(line),
    ...(copies > 1 ? [html("b", { class: "copies" }, `×${copies}`)] : []),
  );
}

function dieOf(face) {
  if (!face) return html("span", { class: "die covered", role: "img", "aria-label": "An unseen die" }, "?");
  if (!/^[1-6]$/.test(face.name)) return html("span", { class: "die" }, face.name);
  const pips = PIPS[face.name - 1].map((at) => svg("circle", { cx: at % 3, cy: Math.floor(at / 3), r: 0.36 }));
  return svg("svg", { class: "die", viewBox: "-.8 -.8 3.6 3.6", role: "img", "aria-label": face.name }, ...pips);
}
