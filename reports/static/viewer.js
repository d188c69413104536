// The replay viewer's controls and text.

const LOGGED = 6;
const LOGGED_WITHOUT_BOARD = 14;

class Viewer {
  constructor(element) {
    this.element = element;
    this.reels = dataOf(element).map((packed) => new Reel(packed));
    this.timer = null;
    this.view = 0;
    this.commands = {
      start: () => this.seek(0),
      back: (steps = 1) => this.seek(this.index - steps),
      forward: (steps = 1) => this.seek(this.index + steps),
      end: () => this.seek(this.reel.last),
      loss: () => this.seek(this.reel.nextLoss(this.index, this.view) ?? this.index),
      play: () => this.setPlaying(this.timer === null),
      view: () => this.see((this.view + 1) % (this.reel.bots.length + 1)),
    };
    for (const control of element.querySelectorAll("[data-do]")) {
      control.addEventListener("click", () => this.commands[control.dataset.do]());
    }
    this.part("scrub").addEventListener("input", (event) => this.seek(Number(event.target.value)));
    (element.closest(".alone") ? document : element).addEventListener("keydown", (event) => this.press(event));
    this.offer("games", this.reels.map((reel) => reel.title), (number) => this.load(number));
    this.load(0);
  }

  part(name) {
    return this.element.querySelector(`.${name}`);
  }

  offer(group, texts, choose) {
    this.part(group).replaceChildren(...texts.map((text, number) => button(text, () => choose(number))));
  }

  choose(group, chosen) {
    [...this.part(group).children].forEach((each, number) => each.setAttribute("aria-pressed", number === chosen));
  }

  load(number) {
    const reel = (this.reel = this.reels[number]);
    this.setPlaying(false);
    this.choose("games", number);
    this.element.classList.toggle("textual", !reel.height);
    this.element.querySelector('[data-do="loss"]').hidden = reel.nextLoss(0, 0) === null;
    this.part("about").textContent = `${reel.about} Side ${reel.first} starts.`.trim();
    this.part("scrub").max = reel.last;
    this.offer("views", ["From above", ...reel.bots.map((_, side) => `As side ${side + 1}`)], (view) => this.see(view));
    this.part("legend").replaceChildren(...legendOf(reel));
    drawGround(this.part("board"), reel);
    this.now = drawLead(this.part("lead"), reel);
    this.index = reel.opening();
    this.see(this.view <= reel.bots.length ? this.view : 0);
  }

  see(view) {
    this.view = view;
    this.choose("views", view);
    this.draw();
  }

  seek(index) {
    this.setPlaying(false);
    this.index = Math.max(0, Math.min(this.reel.last, index));
    this.draw();
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.timer = null;
    this.element.querySelector('[data-do="play"]').textContent = playing ? "Pause" : "Play";
    this.part("position").setAttribute("aria-live", playing ? "off" : "polite");
    if (!playing) return;
    this.index = this.index < this.reel.last ? this.index + 1 : 0;
    this.draw();
    if (this.index === this.reel.last) return this.setPlaying(false);
    const pause = this.part("speed").value * (this.reel.losses(this.index, this.view).length ? 3 : 1);
    this.timer = setTimeout(() => this.setPlaying(true), pause);
  }

  press(event) {
    const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end", " ": "play", l: "loss", v: "view" };
    const command = keys[event.key] ?? keys[event.key.toLowerCase()];
    const taken = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
    if (!command || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.commands[command](event.shiftKey ? 10 : 1);
  }

  draw() {
    const { reel, index, view } = this;
    const { pieces, notes } = reel.position(index, view);
    const named = reel.isSecret(index, view) ? [] : reel.placesIn(reel.frames[index].action);
    drawPosition(this.part("board"), pieces, named, reel.losses(index, view));
    this.now.setAttribute("transform", `translate(${(1000 * index) / (reel.last || 1)})`);
    this.part("scrub").value = index;
    const turns = `turns played: ${grouped(reel.frames[index].turn)}`;
    this.part("position").textContent = `Action ${grouped(index)} of ${grouped(reel.last)} · ${turns}`;
    this.part("result").textContent = index === reel.last ? reel.ending : "";
    this.part("notes").replaceChildren(...notes.map((note) => html("li", {}, note)));
    const logged = Math.min(index + 1, reel.height ? LOGGED : LOGGED_WITHOUT_BOARD);
    this.part("log").replaceChildren(...Array.from({ length: logged }, (_, n) => this.told(index - logged + 1 + n)));
  }

  told(index) {
    const { side, action } = this.reel.frames[index];
    if (!side) return html("li", {}, "The game begins.");
    const lost = this.reel.losses(index, this.view).map((token) => `${token.name} on ${token.cell}`);
    const words = this.reel.isSecret(index, this.view) ? "(unseen)" : action;
    return html("li", { class: `side-${side}` }, `Side ${side}: ${words}${lost.length ? ` ✕ ${lost.join(", ")}` : ""}`);
  }
}

function legendOf(reel) {
  const item = (mark, text) => html("li", {}, mark, html("span", {}, text));
  const swatch = (shape, colour) => html("i", { class: `swatch ${shape}`, style: `color:${colour}` });
  const sides = reel.bots.map((bot, side) => item(sideIcon(side + 1), `side ${side + 1}: ${bot}`));
  const signs = new Map(reel.tokens.map(({ sign, name }) => [sign, sign === "?" ? "not known" : name]));
  const kinds = new Map();
  for (const [sign, name] of [...signs].sort()) kinds.set(name, [...(kinds.get(name) ?? []), sign]);
  const grounds = new Map();
  for (const { name, colour } of Object.values(reel.board.legend)) grounds.set(colour, [...(grounds.get(colour) ?? []), name]);
  return [
    ...sides,
    ...[...kinds].map(([name, each]) => item(html("b", {}, each.join(" ")), name)),
    ...[...grounds].map(([colour, names]) => item(swatch("box", colour), names.join(", "))),
  ];
}

for (const element of document.querySelectorAll(".viewer")) new Viewer(element);
