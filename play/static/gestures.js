// What fingers, a mouse and keys do to a Field.

const SLOP = 8; // pixels that a tap may slide
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function apart(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

// Follows a pointer that has just gone down. `slide` is called once it has gone further than a tap would.
function followPointer(down, { slide, lift }) {
  const following = new AbortController();
  let hasSlid = false;
  const on = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: following.signal });
  on("pointermove", (event) => (hasSlid ||= apart(down, event) > SLOP) && slide(event));
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      following.abort();
      lift(type === "pointerup" ? event : null, hasSlid);
    });
  }
}

function listenForPointers(field) {
  const { board, camera, options } = field;
  const fingers = new Map();
  let isPinch = false;
  const slideView = (event) => {
    const last = fingers.get(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== last);
    if (other) return camera.zoom((camera.size * apart(event, other)) / (apart(last, other) || 1), camera.pointAt(other));
    const [from, to] = [camera.pointAt(last), camera.pointAt(event)];
    camera.move(camera.x + from.x - to.x, camera.y + from.y - to.y);
  };
  board.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    isPinch = fingers.set(down.pointerId, down).size > 1;
    field.isTouched = down.pointerType === "touch";
    const cell = field.cellAt(down);
    const token = field.tokenOn(cell);
    const isCarried = !isPinch && token && options.mayDrag?.(cell);
    followPointer(down, {
      slide: (event) => {
        if (isPinch || !isCarried) slideView(event);
        else if (field.hover(token, event)) options.onDrag?.(cell);
        fingers.set(event.pointerId, event);
      },
      lift: (event, hasSlid) => {
        fingers.delete(down.pointerId);
        field.hover(null);
        if (!event || isPinch || !cell) return;
        field.cursor = field.cellAt(event) ?? cell;
        if (!hasSlid) options.onTap?.(cell);
        else if (isCarried && field.cellAt(event) !== cell) options.onDrop?.(cell, field.cellAt(event));
      },
    });
  });
  board.addEventListener("wheel", (event) => {
    if (camera.whole >= ROOMY_SIZE) return;
    event.preventDefault();
    camera.zoom(camera.size * Math.exp(-event.deltaY / 500), camera.pointAt(event));
  });
}

function listenForCursor(field) {
  const { board, options } = field;
  board.addEventListener("focus", () => board.matches(":focus-visible") && field.point(field.cursor));
  board.addEventListener("pointerdown", () => board.classList.remove("keyed"));
  board.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y } = field.grid.places.get(field.cursor);
    const offered = field.offered();
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      field.point(field.grid.placeAt(x + across, y + down)?.cell ?? field.cursor);
    } else if (event.key.toLowerCase() === "n" && offered.length) {
      const cells = event.shiftKey ? offered.reverse() : offered;
      field.point(cells[(cells.indexOf(field.cursor) + 1) % cells.length]);
    } else if (event.key === "Enter" || event.key === " ") {
      field.point(field.cursor);
      options.onTap?.(field.cursor);
    } else if (event.key === "Escape") options.onCancel?.();
    else return;
    event.preventDefault();
  });
}
