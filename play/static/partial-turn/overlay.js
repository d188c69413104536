// What Partial Turn draws over the board: what a card could do, lines of fire, and what the last turn left behind.

const DIAL_REACH = 52; // pixels from a tank to the buttons round it, at least
const DIAL_MARGIN = 26;

class TankOverlay {
  constructor(surface) {
    this.surface = surface;
    this.dial = html("div", { class: "dial", popover: "manual", role: "group", "aria-label": "Which way to face" });
    // A finger's tap on a tank is followed by a click, on whatever the tap has brought up.
    this.dial.addEventListener("pointerdown", () => (this.isPressed = true));
    this.dial.addEventListener("click", (event) => event.detail && !this.isPressed && event.stopPropagation(), true);
    surface.field.layer("pieces").before(surface.field.layer("marks")); // or an arrow would look like a gun
    this.ruins = surface.field.layer("scenery").appendChild(svg("g", { class: "ruins" })); // a lost flag becomes a wall
    new MutationObserver(() => this.placeDial()).observe(surface.field.board, { attributeFilter: ["viewBox"] });
  }

  at(cell, ...children) {
    return drawnAt(this.surface.map.places.get(cell), children);
  }

  line(from, to, kind) {
    const [start, end] = [from, to].map((cell) => this.surface.map.places.get(cell));
    const gap = 0.5 / Math.hypot(end.x - start.x, end.y - start.y);
    const d = `M${start.x + gap * (end.x - start.x)} ${start.y + gap * (end.y - start.y)}L${end.x} ${end.y}`;
    return svg("path", { class: kind, d, "data-from": from, "data-to": to });
  }

  ray(tank, facing, kind = "") {
    const end = this.surface.map.lineOfFire(tank, facing).at(-1);
    return end ? [this.line(tank, end, `ray ${kind}`)] : [];
  }

  swing(cell, suit, kind, facing = this.surface.map.view.units[cell].facing) {
    return this.at(cell, svg("g", { transform: `rotate(${TURNS[facing]})` }, swingArt(suit, kind)));
  }

  draw() {
    const { field, choice, offers, card, map, mayReinforce } = this.surface;
    const of = (kind, key) => offers.filter((offer) => offer.kind === kind).map((offer) => offer[key]);
    const isAiming = choice.tank && (!card || card.suit === "fire" || map.ownerOf(choice.tank) !== map.side);
    field.mark({
      danger: isAiming ? map.lineOfFire(choice.tank) : [],
      choice: choice.goal ? of("move", "tank") : choice.stand || mayReinforce ? map.freeBase : [],
      ready: [...(choice.tank ? [] : of("turn", "tank")), ...of("shield", "tank")],
      selected: [choice.goal ?? choice.tank ?? choice.stand?.cell],
      move: of("move", "cell"),
      attack: of("fire", "cell"),
      hint: [choice.hinted],
    });
    this.ruins.replaceChildren(...map.view.out.map((side) => this.at(map.flagOf(side), ...wallArt())));
    field.layer("over").replaceChildren(...this.pastTurns(), ...this.previews());
    this.drawDial(offers.filter(({ kind, tank }) => kind === "turn" && tank === choice.tank));
  }

  previews() {
    const { choice, offers, card, map, seat } = this.surface;
    const { tank, stand } = choice;
    if (stand) return this.ray(stand.cell, stand.facing, "faint");
    const aiming = new Set([...(card?.suit === "fire" ? map.tanksOf(seat.side) : []), ...(tank ? [tank] : [])]);
    const rays = [...aiming].filter((cell) => map.view.units[cell].may_fire).flatMap((cell) => this.ray(cell));
    const drives = offers.filter(({ kind }) => kind === "move");
    const turns = offers.filter(({ kind }) => kind === "turn");
    const step = ({ cell, actions }) =>
      this.at(cell, svg("circle", { class: "step", r: 0.24 }), svg("text", { class: "count" }, actions.length));
    return [
      ...(drives.some((drive) => drive.tank === tank) ? [] : rays),
      ...drives.map((drive) => this.line(drive.tank, drive.cell, "route")),
      ...drives.map(step),
      ...turns.filter((turn) => turn.tank === tank).flatMap(({ facing }) => this.ray(tank, facing, "faint")),
      ...(turns.length && !tank ? map.tanksOf(seat.side).map((cell) => this.swing(cell, card.suit, "offered")) : []),
    ];
  }

  // Where tanks turned. The field itself draws trails and wrecks.
  pastTurns() {
    return this.surface.traced.flatMap(({ text, went: [tank] }) => {
      const suit = text.includes("turns half round") ? "uturn" : text.match(/turns (left|right)/)?.[1];
      return suit ? [this.swing(tank.cell, suit, "past", tank.facing)] : [];
    });
  }

  // Each shot flashes and bursts over the position as it now is, and is gone once it has faded.
  explode(entries) {
    const { field, map } = this.surface;
    const middle = [...map.places.values()].at(-1).x / 2;
    for (const [number, entry] of entries.filter(({ strikes }) => strikes.length).entries()) {
      const [[from, to], bonus] = [entry.strikes[0], bonusIn(entry)];
      const { x, y } = map.places.get(to);
      const place = { class: "bonus", x: Math.sign(middle - x) / 2, y: y < 1 ? 0.7 : -0.7 };
      const prize = bonus ? [svg("text", place, `+${howMany(bonus, "card")}`)] : [];
      const blast = svg("g", { class: "blast" }, this.line(from, to, "tracer"), this.at(to, tankShape("burst"), ...prize));
      blast.style.setProperty("--wait", `${0.3 * number}s`);
      blast.addEventListener("animationend", (event) => event.target === blast && blast.remove());
      field.board.append(blast);
    }
  }

  drawDial(turns) {
    const { surface } = this;
    const buttons = turns.map((offer) => {
      const [{ facing }, cost] = [offer, offer.actions.length];
      const isHinted = surface.choice.hint === offer.actions[0] && cost === 1;
      const label = `Face ${COMPASS_NAMES[facing]}, for ${howMany(cost, POINT_NAMES[surface.card.suit])}`;
      const arrow = tankPicture(tankShape("arrow", { transform: `rotate(${TURNS[facing]})` }));
      const element = button(arrow, () => surface.spend(offer), {
        class: isHinted ? "hinted" : "", "aria-label": label, title: label, "data-key": `face-${facing}`,
      });
      element.append(html("small", {}, cost));
      return element;
    });
    this.isPressed = false;
    this.dial.replaceChildren(...buttons);
    this.dial.togglePopover(buttons.length > 0);
    this.placeDial();
  }

  // Each button lies the way that it points. By the window's edge they make a row, so that none covers the tank.
  placeDial() {
    const [{ field, choice }, buttons] = [this.surface, [...this.dial.children]];
    if (!buttons.length) return;
    const cell = field.board.querySelector(`[data-cell="${choice.tank}"]`).getBoundingClientRect();
    const [x, y, reach] = [cell.x + cell.width / 2, cell.y + cell.height / 2, Math.max(DIAL_REACH, 0.9 * cell.width)];
    const within = (at, length, margin = DIAL_MARGIN) => Math.max(margin, Math.min(length - margin, at));
    const round = buttons.map(({ dataset }) => HEADINGS[dataset.key.at(-1)]).map(([dx, dy]) => [x + dx * reach, y + dy * reach]);
    const fits = round.every(([left, top]) => left === within(left, innerWidth) && top === within(top, innerHeight));
    const half = (DIAL_REACH * (buttons.length - 1)) / 2;
    const start = within(x, innerWidth, half + DIAL_MARGIN) - half;
    for (const [number, { style }] of buttons.entries()) {
      const inRow = [start + number * DIAL_REACH, within(y + (y < innerHeight / 2 ? reach : -reach), innerHeight)];
      style.translate = (fits ? round[number] : inRow).map((pixels) => `${pixels}px`).join(" ");
    }
  }
}
