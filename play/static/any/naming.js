// Which cards and cells an action names. Only its spelling says so, and a thing is "card NAME" or "cell NAME".

function isWordCharacter(character = " ") {
  return /[\p{L}\p{N}]/u.test(character);
}

// The names that stand whole in a text, and the text without them. The longest go first: "Clock Tower" is no "Tower".
function namesIn(text, names) {
  const found = [];
  for (const name of [...names].filter(Boolean).sort((one, other) => other.length - one.length)) {
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
      if (isWordCharacter(text[at - 1]) || isWordCharacter(text[at + name.length])) continue;
      found.push(name);
      text = text.slice(0, at) + "\0" + text.slice(at + name.length);
    }
  }
  return [found, text];
}

// Cells that are run together, as in "e2e4", count only from a piece of one's own, as they may be another board's.
function cellsNamed(text, places, isOwn) {
  return text.toLowerCase().split(/[^\p{L}\p{N}]+/u).flatMap((word) => {
    if (places.has(word)) return [word];
    const cells = word.match(/[a-z]{1,2}\d{1,2}/g) ?? [];
    return cells.length > 1 && isOwn(cells[0]) ? cells.filter((cell) => places.has(cell)) : [];
  });
}

// Where all that a game offers is one verb and a column's number, as in "drop 4", it names that column.
function columnsNamed(actions, verbs, grid) {
  const numbers = actions.map(({ rest }) => (/^[1-9]\d*$/.test(rest) ? Number(rest) : Infinity));
  if (verbs.length > 1 || numbers.some((number) => number > grid.width)) return actions;
  return actions.map((action, at) => ({ ...action, things: [`column ${columnName(numbers[at] - 1)}`] }));
}

function actionsOf({ legal, scene }, { side, brief }, grid) {
  const cards = new Set(scene.groups.flatMap(({ kind, faces }) => (kind === "cards" ? faces.map(({ name }) => name) : [])));
  const isOwn = (cell) => scene.tokens.some((token) => token.cell === cell && token.side === side);
  const actions = legal.map((spelled) => {
    const [verb] = spelled.split(" ");
    const rest = spelled.slice(verb.length + 1);
    const [named, left] = namesIn(rest, cards);
    const cells = cellsNamed(left, grid.places, isOwn);
    const things = new Set([...named.map((name) => `card ${name}`), ...cells.map((cell) => `cell ${cell}`)]);
    return { spelled, verb, rest, things: [...things] };
  });
  return columnsNamed(actions, brief.verbs, grid);
}

function thingsOfKind(kind, things) {
  return things.filter((thing) => thing.startsWith(`${kind} `)).map((thing) => thing.slice(kind.length + 1));
}

// A card may lie in several piles. A verb is taken to mean the pile that has held most of the cards that it has named.
class Sources {
  #counts = new Map();

  learn(actions, groups) {
    for (const key of this.#pairs(actions, groups).flatMap(({ verb, slots }) => slots.map((slot) => `${verb} ${slot}`))) {
      this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  // Each as "SLOT\nNAME".
  cardsOf(actions, groups) {
    const cards = this.#pairs(actions, groups).flatMap(({ verb, name, slots }) => {
      const counts = slots.map((slot) => this.#counts.get(`${verb} ${slot}`));
      return slots.filter((_, at) => counts[at] === Math.max(...counts)).map((slot) => `${slot}\n${name}`);
    });
    return new Set(cards);
  }

  #pairs(actions, groups) {
    const holding = (name) => groups.filter(({ faces }) => faces.some((face) => face.name === name)).map(({ slot }) => slot);
    return actions.flatMap(({ verb, things }) =>
      thingsOfKind("card", things).map((name) => ({ verb, name, slots: holding(name) })),
    );
  }
}
