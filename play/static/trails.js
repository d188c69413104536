// Entries of the log, drawn on a Field.

const RETOLD_STEP = 1300; // milliseconds

// A move's piece is on the first cell that its words name.
function marksOf(grid, entry) {
  const { moved, losses, arrived } = shiftsOf(entry, grid.placesIn(entry.text)[0]?.cell);
  const placed = (token) => ({ ...token, place: grid.places.get(token.cell) });
  const ends = (pairs) => pairs.map((cells) => grid.placesIn(cells.join(" "))).filter((places) => places.length === 2);
  return {
    named: grid.placesIn(arrived.length > 4 ? "" : arrived.map(({ cell }) => cell).join(" ")),
    moves: ends(moved.map((tokens) => tokens.map(({ cell }) => cell))),
    strikes: ends(entry.strikes),
    losses: losses.map(placed).filter(({ place }) => place),
  };
}

// Every cell that the entries mark, the latest first.
function cellsOf(grid, entries) {
  const places = entries.map((entry) => marksOf(grid, entry)).flatMap(({ named, moves, strikes, losses }) =>
    [...moves.flat(), ...named, ...losses.map(({ place }) => place), ...strikes.flat()]);
  return places.map(({ cell }) => cell).reverse();
}

// Where another piece stands now, a loss is only a small cross in the corner.
function drawTrails(field, entries) {
  const { grid, options } = field;
  const steps = entries.map((entry) => marksOf(grid, entry));
  const all = (key) => steps.flatMap((step) => step[key]);
  const isCovered = ({ cell }) => field.layer("pieces").querySelector(`[data-on="${cell}"]`);
  const inCorner = ({ side, place }) => ({ side, place: { x: place.x + 0.36, y: place.y - 0.36 }, size: 0.22 });
  const losses = all("losses").map((token) => (isCovered(token) ? inCorner(token) : token));
  drawMarks(field.board, { named: [], moves: all("moves"), strikes: all("strikes"), losses });
  for (const frame of field.layer("marks").querySelectorAll("rect")) frame.remove();
  const wake = (place) => drawnAt(place, [markShape("wake", place.cell)]);
  const wreck = (token) => drawnAt(token.place, [svg("g", { class: "wreck" }, ...field.art(token))]);
  field.layer("wakes").replaceChildren(
    ...field.placesOf(cellsOf(grid, entries)).map(wake),
    ...entries.flatMap((entry) => options.trail?.(entry, grid) ?? []),
    ...all("losses").filter((token) => !isCovered(token)).map(wreck),
  );
}

// The pieces as they stood after each entry of the log, worked out backwards from those of now.
function positionsAfter(log, tokens) {
  const positions = new Map();
  for (const entry of [...log].reverse()) {
    positions.set(JSON.stringify(entry), tokens);
    const came = new Set(entry.came.map((token) => JSON.stringify(token)));
    tokens = [...tokens.filter((token) => !came.has(JSON.stringify(token))), ...entry.went];
  }
  return positions;
}

function retellOn(field, entries, log, say) {
  field.endRetelling?.();
  const [positions, listening] = [positionsAfter(log, field.tokens), new AbortController()];
  let timer;
  const end = (field.endRetelling = () => {
    clearTimeout(timer);
    listening.abort();
    field.endRetelling = null;
    field.board.classList.remove("retelling");
    field.drawPieces(field.tokens);
    drawTrails(field, field.entries);
    say?.(null);
  });
  const step = ([entry, ...rest]) => {
    if (!entry) return end();
    field.drawPieces(positions.get(JSON.stringify(entry)) ?? field.tokens);
    drawTrails(field, [entry]);
    field.reveal(cellsOf(field.grid, [entry]));
    say?.(entry);
    timer = setTimeout(() => step(rest), Math.max(RETOLD_STEP, 35 * entry.text.length));
  };
  const interrupt = (event) => {
    if (field.board.contains(event.target)) event.stopPropagation(); // it was aimed at a position that is past
    end();
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, interrupt, { capture: true, signal: listening.signal });
  field.board.classList.add("retelling");
  step(entries);
}
