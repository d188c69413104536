// The kinds of piece under the rules in force, and what each can do, in words.

const SHIP_WEAPONS = { torpedoes: "torpedo", missiles: "missile", flights: "flight" };
const CAUTIONS = {
  ask: ["explodes", "If asked, it will blow up and sink your ship.", "If asked, it may blow up and sink your ship."],
  fire: ["armour", "It has armour, so a torpedo will not sink it.", "It may have armour against torpedoes."],
};

class Fleets {
  constructor(rules) {
    this.rules = rules;
    const kinds = Object.entries(rules.pieces).map(([id, fields]) => {
      const ownCount = (side) => Object.entries(rules.sides?.[side]?.pieces ?? {}).find(([name]) => isSameKey(name, id))?.[1].count;
      return { ...fields, id, name: id.replaceAll("_", " "), counts: [1, 2].map((side) => ownCount(side) ?? fields.count) };
    });
    this.kinds = new Map(kinds.filter(({ counts }) => counts.some(Boolean)).map((kind) => [kind.id, kind]));
  }

  of(side) {
    return [...this.kinds.values()].filter(({ counts }) => counts[side - 1]);
  }

  // Nothing, if the viewer does not know.
  kindOfToken({ sign, name }) {
    return sign === "?" ? undefined : [...this.kinds.values()].find((kind) => kind.name === name);
  }

  kindOfPiece({ kinds }) {
    return kinds.length === 1 ? this.kinds.get(kinds[0]) : undefined;
  }

  // What to bear in mind before asking a piece or firing at it.
  caution(verb, { kinds }) {
    const [field, sure, unsure] = CAUTIONS[verb] ?? [];
    const such = kinds.filter((id) => this.kinds.get(id)[field]).length;
    return such ? ` ${such === kinds.length ? sure : unsure}` : "";
  }

  // `shots` are those that one ship has left.
  facts(kind, side, shots) {
    if (kind.id === "fort") return ["Never moves", "Whoever asks it wins"];
    if (kind.id === "mine") {
      const isTowed = this.of(side).some(({ tows }) => tows);
      return [isTowed ? "Moves only when towed" : "Never moves", "Sinks a ship that asks it, unless that ship sweeps"];
    }
    const weapons = Object.entries(SHIP_WEAPONS).filter(([field]) => kind[field]).map(([field, one]) => {
      const count = (shots ?? kind)[field];
      return `${count || "No"} ${count === 1 ? one : field}${shots ? " left" : ""}`;
    });
    const { summing, max_size: most } = this.rules.squadron;
    return [
      `Power ${grouped(kind.power)}`,
      kind.speed > 1 && `Moves up to ${kind.speed} cells`,
      ...weapons,
      kind.squadron && summing !== "none" && most > 1 && "Fights in squadrons",
      kind.sweeps && "Sweeps mines",
      kind.tows && "Tows the mines that touch it",
      kind.armour && "Has armour: no torpedo sinks it",
      kind.explodes && "Blows up when asked, and the asker sinks with it",
    ].filter(Boolean);
  }
}

function isSameKey(one, other) {
  const folded = (key) => key.normalize().trim().toUpperCase().replace(/[\s_-]+/g, "_");
  return folded(one) === folded(other);
}

function vesselOf(kind, side, cell = "") {
  return { cell, side, sign: "", name: kind.name };
}
