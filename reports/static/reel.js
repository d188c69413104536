// A game's frames, and the position at any of them. View 0 is from above, and view n is what side n knew.

const UNCHANGED = 0;
const AS_FROM_ABOVE = 1;
const CELL = /\b([a-z]{1,2})(\d{1,2})\b/g;

class Reel {
  constructor(packed) {
    Object.assign(this, packed);
    this.height = packed.board.rows.length;
    this.width = this.height ? [...packed.board.rows[0]].length : 0;
    this.tokens = packed.tokens.map(([cell, side, sign, name, facing, marked]) => {
      return { cell, side, sign, name, facing, marked, place: this.placesIn(cell)[0] };
    });
    this.frames = packed.frames.map(([side, action, turn, standing, views]) => ({ side, action, turn, standing, views }));
    this.last = this.frames.length - 1;
  }

  // The middles of the board's cells that a text names, with y counted from the top.
  placesIn(text) {
    const places = [...(text ?? "").matchAll(CELL)].map(([cell, letters, row]) => {
      const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
      return { cell, x: column - 0.5, y: this.height - row + 0.5 };
    });
    return places.filter(({ x, y }) => x < this.width && y > 0 && y < this.height);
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

  // The pieces that left the board in this frame. One that left a cell while its side came onto another only moved.
  losses(index, view) {
    const { came, went } = this.change(index, view);
    const without = (tokens, others) => tokens.filter((t) => !others.some((o) => o.cell === t.cell && o.side === t.side));
    const [arrived, left] = [without(came, went), without(went, came)];
    const mover = this.placesIn(this.frames[index].action)[0]?.cell;
    left.sort((one, other) => (other.cell === mover) - (one.cell === mover));
    return left.filter((token) => {
      const arrival = arrived.findIndex((other) => other.side === token.side);
      if (arrival >= 0) arrived.splice(arrival, 1);
      return arrival < 0;
    });
  }

  // Whether an action's words would tell a side what it did not see: it changed the board unseen, or names a piece.
  isSecret(index, view) {
    const { side, action } = this.frames[index];
    if (!view || side === view || !action) return false;
    const [truth, seen] = [this.change(index, 0), this.change(index, view)];
    const hidden = truth.came.filter((token) => !seen.came.includes(token));
    const unseen = !seen.came.length && !seen.went.length && !seen.notes;
    return hidden.some((token) => unseen || action.replaceAll("_", " ").includes(token.name));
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
