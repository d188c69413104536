// The replay viewer's controls and text.

const LOGGED = 4;
const LOGGED_WITHOUT_BOARD = 12;
const LARGEST_CELL = 64; // pixels

class Viewer {
  constructor(element) {
    this.element = element;
    this.games = dataOf(element).map((packed) => new Playback(packed));
    this.timer = null;
    this.view = 0;
    this.commands = {
      start: () => this.seek(0),
      back: (steps = 1) => this.seek(this.stepped(-steps)),
      forward: (steps = 1) => this.seek(this.stepped(steps)),
      end: () => this.seek(this.game.last),
      loss: () => this.seek(this.game.nextLoss(this.index, this.view) ?? this.index),
      play: () => this.setPlaying(this.timer === null),
      view: () => this.see((this.view + 1) % (this.game.bots.length + 1)),
    };
    for (const control of element.querySelectorAll("[data-do]")) {
      control.addEventListener("click", () => this.commands[control.dataset.do]());
    }
    this.part("scrub").addEventListener("input", (event) => this.seek(Number(event.target.value)));
    const place = (number) => (this.games.length > 1 ? ` (${number + 1} of ${this.games.length})` : "");
    this.part("games").append(...this.games.map((game, number) => html("option", {}, game.title + place(number))));
    this.part("games").addEventListener("change", (event) => this.load(event.target.selectedIndex));
    listenForKeys(element, this.commands);
    this.load(0);
  }

  part(name) {
    return this.element.querySelector(`.${name}`);
  }

  load(number) {
    const game = (this.game = this.games[number]);
    this.setPlaying(false);
    this.element.classList.toggle("textual", !game.height && !game.groups.length);
    this.element.classList.toggle("boardless", !game.height);
    this.element.querySelector('[data-do="loss"]').hidden = game.nextLoss(0, 0) === null;
    this.part("printed-title").textContent = game.title;
    this.part("about").textContent = `${game.about} ${game.seating}`.trim();
    this.part("cut").replaceChildren(...(game.cut ? [`${game.cut[0]} `, html("code", {}, game.cut[1])] : []));
    this.part("scrub").max = game.last;
    const views = ["From above", ...game.sides.map((side) => `As ${side}`)];
    this.part("views").replaceChildren(...views.map((text, view) => button(text, () => this.see(view))));
    this.part("timeline").dataset.title = game.course;
    this.part("points").replaceChildren(...game.points.map(pointsOf));
    this.part("legend").replaceChildren(...legendOf(game));
    drawGround(this.part("board"), game.grid);
    this.part("board").style.maxWidth = `${(game.grid.width + 1) * LARGEST_CELL}px`;
    this.marker = drawLead(this.part("lead"), game);
    this.index = game.opening();
    this.see(this.view <= game.bots.length ? this.view : 0);
  }

  see(view) {
    this.view = view;
    [...this.part("views").children].forEach((each, number) => each.setAttribute("aria-pressed", number === view));
    this.show(this.index);
  }

  // The frame that lies so many steps from the present one.
  stepped(steps) {
    const stops = this.game.stops(this.view);
    return stops[Math.max(0, Math.min(stops.length - 1, this.number + steps))];
  }

  seek(index) {
    this.setPlaying(false);
    this.show(index);
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.timer = null;
    this.element.querySelector('[data-do="play"]').textContent = playing ? "Pause" : "Play";
    this.part("now").setAttribute("aria-live", playing ? "off" : "polite");
    if (!playing) return;
    const { losses, strikes } = this.show(this.index < this.game.last ? this.stepped(1) : 0);
    if (this.index === this.game.last) return this.setPlaying(false);
    const pause = this.part("speed").value * (losses.length || strikes.length ? 4 : 1);
    this.timer = setTimeout(() => this.setPlaying(true), pause);
  }

  // Draws the step that holds this frame, and returns it.
  show(frame) {
    const { game, view } = this;
    const stops = game.stops(view);
    const number = (this.number = stops.findIndex((stop) => stop >= frame));
    const index = (this.index = stops[number]);
    const [step, { pieces, notes }] = [game.step(number, view), game.position(index, view)];
    drawPosition(this.part("board"), pieces, step);
    drawTabletop(this.part("tabletop"), game, game.tabletop(index, view), game.tabletop(stops[number - 1] ?? index, view));
    this.marker.setAttribute("transform", `translate(${(1000 * index) / (game.last || 1)})`);
    this.part("scrub").value = index;
    const turns = `turns played: ${grouped(game.frames[index].turn)}`;
    this.part("position").textContent = `Step ${grouped(number)} of ${grouped(stops.length - 1)} · ${turns}`;
    this.part("now").replaceChildren(lineOf(step, "p"));
    this.part("result").textContent = index === game.last ? game.ending : "";
    this.part("points").hidden = index !== game.last || !game.points.length;
    this.part("notes").replaceChildren(...notes.map((note) => html("li", {}, note)));
    const length = Math.min(number, game.height ? LOGGED : LOGGED_WITHOUT_BOARD);
    this.part("log").replaceChildren(...Array.from({ length }, (_, n) => lineOf(game.step(number - 1 - n, view), "li")));
    return step;
  }
}

function lineOf({ side, text, notation }, tag) {
  const small = notation ? [" ", html("small", {}, notation)] : [];
  return html(tag, { class: side ? `line side-${side}` : "line" }, html("span", {}, text), ...small);
}

function pointsOf([name, points], side) {
  const unit = /^−?1$/.test(points) ? "point" : "points";
  return html("li", {}, sideIcon(side + 1), html("span", {}, `${name}: `, html("b", {}, `${points} ${unit}`)));
}

function legendOf(game) {
  const item = (mark, text) => html("li", {}, mark, html("span", {}, text));
  const swatch = (shape, colour) => html("i", { class: `swatch ${shape}`, style: `color:${colour}` });
  const sides = game.bots.map((bot, side) => item(sideIcon(side + 1), `${game.sides[side]}: ${bot}`));
  const signs = new Map(game.tokens.map(({ sign, name }) => [sign, sign === "?" ? "not known" : name]));
  const kinds = new Map();
  for (const [sign, name] of [...signs].sort()) kinds.set(name, [...(kinds.get(name) ?? []), sign]);
  const grounds = new Map();
  for (const { name, colour } of Object.values(game.board.legend)) grounds.set(colour, [...(grounds.get(colour) ?? []), name]);
  const strikes = game.frames.some((frame) => frame.told[0]?.strikes.length);
  return [
    ...sides,
    ...(strikes ? [item(html("b", {}, "⇢"), "an attack")] : []),
    ...(game.nextLoss(0, 0) === null ? [] : [item(html("b", {}, "✕"), "out of play")]),
    ...[...kinds].map(([name, each]) => item(html("b", {}, each.join(" ")), name)),
    ...[...grounds].map(([colour, names]) => item(swatch("box", colour), names.join(", "))),
  ];
}

for (const element of document.querySelectorAll(".viewer")) new Viewer(element);
