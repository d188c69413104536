// A game's frames, and the position at any of them. View 0 is from above, and view n is what side n knew.

const UNCHANGED = 0;
const AS_FROM_ABOVE = 1;

class Playback {
  constructor(packed) {
    Object.assign(this, packed);
    this.grid = new Grid(packed.board);
    this.height = this.grid.height;
    this.tokens = packed.tokens.map(([cell, side, sign, name, facing, marked]) => {
      return { cell, side, sign, name, facing, marked, place: this.grid.placesIn(cell)[0] };
    });
    const accounts = packed.accounts.map((account) => {
      const [text, strikes, noticed] = Array.isArray(account) ? account : [account, [], true];
      return { text, strikes, noticed };
    });
    const faces = packed.faces.map(([name, cost, lines]) => ({ name, cost, lines }));
    this.groups = packed.groups.map(([label, side, kind, shown, unseen]) => {
      return { slot: `${side} ${label}`, label, side, kind, faces: shown.map((face) => faces[face]), unseen };
    });
    this.frames = packed.frames.map(([side, action, turn, standing, views, told, laid = []]) => {
      return { side, action, turn, standing, views, laid, told: told.map((account) => accounts[account]) };
    });
    this.stopsByView = [];
    this.last = this.frames.length - 1;
  }

  change(index, view) {
    const { views } = this.frames[index];
    const packed = views[view] === AS_FROM_ABOVE ? views[0] : views[view];
    const [came, went, notes] = packed === UNCHANGED ? [[], [], null] : packed;
    return { came: came.map((token) => this.tokens[token]), went: went.map((token) => this.tokens[token]), notes };
  }

  position(index, view) {
    const pieces = new Set();
    let notes = [];
    for (let frame = 0; frame <= index; frame++) {
      if (this.frames[frame].views[view] === UNCHANGED) continue;
      const change = this.change(frame, view);
      for (const token of change.went) pieces.delete(token);
      for (const token of change.came) pieces.add(token);
      notes = change.notes ?? notes;
    }
    return { pieces: [...pieces], notes: notes.map((note) => this.texts[note]) };
  }

  // The piles, dice and counters that changed in this frame.
  laid(index, view) {
    const { laid } = this.frames[index];
    return ((laid[view] === AS_FROM_ABOVE ? laid[0] : laid[view]) ?? []).map((group) => this.groups[group]);
  }

  tabletop(index, view) {
    const slots = new Map();
    for (let frame = 0; frame <= index && this.groups.length; frame++) {
      for (const group of this.laid(frame, view)) slots.set(group.slot, group);
    }
    return [...slots.values()];
  }

  shifts(index, view) {
    const mover = this.grid.placesIn(this.frames[index].action)[0]?.cell;
    return { ...shiftsOf(this.change(index, view), mover), mover };
  }

  losses(index, view) {
    return this.shifts(index, view).losses;
  }

  // From where to where a piece went, if this view saw the piece that the action names go to one other cell.
  moves(index, view) {
    const { left, arrived, mover } = this.shifts(index, view);
    const own = (tokens) => tokens.filter((token) => token.place && token.side === this.frames[index].side);
    const [from, to] = [own(left), own(arrived)];
    return from.length === 1 && to.length === 1 && from[0].cell === mover ? [[from[0].place, to[0].place]] : [];
  }

  // The frames that a view stops at. An action that its side did not notice is a part of the step before.
  stops(view) {
    const isStop = (index) => !index || (this.frames[index + 1]?.told[view]?.noticed ?? true);
    return (this.stopsByView[view] ??= [...this.frames.keys()].filter(isStop));
  }

  // All that a view is shown of one step: its words, its notation if that is no secret, and what to mark on the board.
  step(number, view) {
    const stops = this.stops(view);
    if (!number) return { text: "The game begins.", named: [], strikes: [], moves: [], losses: [] };
    const first = stops[number - 1] + 1;
    const indexes = Array.from({ length: stops[number] - first + 1 }, (_, n) => first + n);
    const { side, action, told } = this.frames[first];
    const accounts = indexes.map((index) => this.frames[index].told[view]).filter(Boolean);
    const losses = indexes.flatMap((index) => this.losses(index, view));
    const isOpen = told[view] ? !view || view === side : !this.isSecret(first, view);
    const lost = losses.length ? ` ✕ ${losses.map((token) => `${token.name} on ${token.cell}`).join(", ")}` : "";
    const untold = told[view] ? "" : `Side ${side}: ${isOpen ? action : "(unseen)"}${lost}`;
    const strikes = new Set(accounts.flatMap((account) => account.strikes).map((cells) => cells.join(" ")));
    return {
      side,
      text: [untold, ...accounts.map((account) => account.text)].filter(Boolean).join(" "),
      notation: told[view] && isOpen ? action : "",
      named: isOpen ? this.grid.placesIn(action) : [],
      strikes: [...strikes].map((cells) => this.grid.placesIn(cells)).filter((ends) => ends.length === 2),
      moves: this.moves(first, view),
      losses,
    };
  }

  // For a game that does not narrate: whether an action's notation would tell a side what it did not see.
  // It does if the action changed the board unseen, or if it names a hidden piece.
  isSecret(index, view) {
    const { side, action } = this.frames[index];
    if (!view || side === view || !action) return false;
    if (this.groups.length && this.isCovered(index, view)) return true;
    const [truth, seen] = [this.change(index, 0), this.change(index, view)];
    const hidden = truth.came.filter((token) => !seen.came.includes(token));
    const unseen = !seen.came.length && !seen.went.length && !seen.notes;
    return hidden.some((token) => unseen || action.replaceAll("_", " ").includes(token.name));
  }

  // Whether an action changed only what a view cannot see, or names a hidden card that it did not bring to light.
  isCovered(index, view) {
    const { side, action } = this.frames[index];
    const [changed, before] = [this.laid(index, view), this.tabletop(index - 1, view)];
    if (!changed.length) return this.laid(index, 0).length > 0;
    const named = (groups) => {
      const faces = groups.filter((group) => group.kind === "cards").flatMap((group) => group.faces);
      return faces.map((face) => face.name).filter((name) => `${action} `.includes(` ${name} `));
    };
    const shown = named([...changed, ...before.filter((old) => changed.some((group) => group.slot === old.slot))]);
    const hidden = named(this.tabletop(index - 1, side).filter((group) => !before.includes(group)));
    return hidden.some((name) => !shown.some((other) => other.includes(name)));
  }

  // The end of set-up: the last frame before any turn is over or any piece has left its cell.
  opening() {
    let index = 0;
    while (index < this.last && !this.frames[index + 1].turn) {
      const { came, went } = this.change(index + 1, 0);
      if (went.length || !came.length) break;
      index++;
    }
    return index;
  }

  nextLoss(index, view) {
    for (let frame = index + 1; frame <= this.last; frame++) if (this.losses(frame, view).length) return frame;
    return null;
  }
}
