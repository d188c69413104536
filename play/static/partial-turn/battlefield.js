// What a card could do on the map, worked out before it is played. The server still judges every action. North is up.

const HEADINGS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };
const QUARTERS_A_POINT = { left: -1, right: 1, uturn: 2 };
const OPEN_GROUND = [".", "^", "*", "A"];
const FORESTS = ["^", "A"];

function quartered(facing, quarters) {
  const ways = Object.keys(HEADINGS);
  return ways.at((ways.indexOf(facing) + quarters) % 4);
}

function suitTitle(suit) {
  return suit === "uturn" ? "U-turn" : capitalised(suit);
}

function tankCard(name) {
  const [, suit, digit] = name.match(/(\D+)(\d?)/);
  return { name, suit, points: Number(digit || 1), title: `${suitTitle(suit)} ${digit}`.trim() };
}

class Battlefield {
  view = null;

  constructor({ board, rules, seats }, side) {
    const { places } = new Grid(board);
    Object.assign(this, { rules, side, places, sides: seats.map((_, at) => at + 1) });
    this.cells = new Map([...places.values()].map(({ cell, x, y }) => [`${x} ${y}`, cell]));
  }

  signOf(cell) {
    return this.places.get(cell)?.sign;
  }

  beside(cell, [across, down]) {
    const { x, y } = this.places.get(cell);
    return this.cells.get(`${x + across} ${y + down}`);
  }

  isFree(cell) {
    return OPEN_GROUND.includes(this.signOf(cell)) && !this.view.units[cell];
  }

  flagOf(side) {
    return [...this.places.values()].find(({ sign }) => sign === String(side)).cell;
  }

  baseOf(side) {
    const flag = this.flagOf(side);
    const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => this.beside(flag, [across, down])));
    return around.filter((cell) => OPEN_GROUND.includes(this.signOf(cell)));
  }

  tanksOf(side) {
    return Object.keys(this.view.units).filter((cell) => this.view.units[cell].owner === side);
  }

  // Its tanks that are not on the board.
  get spare() {
    return (this.rules.sides[this.side]?.units ?? this.rules.units) - this.tanksOf(this.side).length;
  }

  get freeBase() {
    return this.baseOf(this.side).filter((cell) => this.isFree(cell));
  }

  // The side whose tank or standing flag is on a cell, or 0.
  ownerOf(cell) {
    const flag = Number(this.signOf(cell)) || 0;
    return this.view.units[cell]?.owner ?? (this.view.out.includes(flag) ? 0 : flag);
  }

  // The cells that a shot would reach, up to the one that stops it.
  lineOfFire(from, facing = this.view.units[from].facing) {
    const line = [];
    for (let cell = from; line.length < (this.rules.shot.range ?? Infinity); ) {
      cell = this.beside(cell, HEADINGS[facing]);
      const isClear = [...OPEN_GROUND, "~"].includes(this.signOf(cell));
      if (!cell || !(isClear || this.ownerOf(cell))) break;
      line.push(cell);
      if (this.ownerOf(cell) || FORESTS.includes(this.signOf(cell))) break;
    }
    return line;
  }

  targetOf(tank) {
    const cell = this.lineOfFire(tank).at(-1);
    return cell && ![0, this.view.units[tank].owner].includes(this.ownerOf(cell)) ? cell : null;
  }

  drives(tank, facing, verb, points) {
    const [heading, drives] = [HEADINGS[quartered(facing, verb === "back" ? 2 : 0)], []];
    for (let [from, actions] = [tank, []]; actions.length < points && this.isFree(this.beside(from, heading)); ) {
      [from, actions] = [this.beside(from, heading), [...actions, `${verb} ${from}`]];
      drives.push({ kind: "move", tank, cell: from, actions });
    }
    return drives;
  }

  // Each way to spend some of a card's points on one tank: {kind, tank, actions}, and the `cell` or `facing` that it comes to.
  offers({ suit, points }) {
    return this.tanksOf(this.side).flatMap((tank) => {
      const { facing, may_fire: mayFire, shield } = this.view.units[tank];
      if (suit === "move") return ["forward", "back"].flatMap((verb) => this.drives(tank, facing, verb, points));
      if (suit === "fire") {
        const cell = mayFire && this.targetOf(tank);
        return cell ? [{ kind: "fire", tank, cell, actions: [`fire ${tank}`] }] : [];
      }
      if (suit === "shield") return shield ? [] : [{ kind: "shield", tank, cell: tank, actions: [`shield ${tank}`] }];
      return [1, 2, 3].slice(0, points).map((spent) => ({
        kind: "turn",
        tank,
        facing: quartered(facing, spent * QUARTERS_A_POINT[suit]),
        actions: Array(spent).fill(`turn ${tank}`),
      }));
    });
  }

  // A free cell of the base and a facing: near a rival's flag, pointing towards it, and with room to drive.
  suggestion(cells = this.freeBase) {
    const rivals = this.sides.filter((side) => side !== this.side && !this.view.out.includes(side));
    const flags = rivals.map((side) => this.places.get(this.flagOf(side)));
    const worth = ({ cell, facing }) => {
      const [{ x, y }, [across, down]] = [this.places.get(cell), HEADINGS[facing]];
      const distance = (ahead) =>
        Math.min(...flags.map((flag) => Math.hypot(flag.x - x - ahead * across, flag.y - y - ahead * down)));
      return 4 * (distance(0) - distance(1)) + this.drives(cell, facing, "forward", 2).length - distance(0) / 2;
    };
    const stands = cells.flatMap((cell) => Object.keys(HEADINGS).map((facing) => ({ cell, facing })));
    return stands.reduce((best, stand) => (worth(stand) > worth(best) ? stand : best));
  }
}
