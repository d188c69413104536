// The viewer's keys. They need no focus, and belong to the page again once the viewer is scrolled away.

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end", " ": "play", l: "loss", v: "view" };

function listenForKeys(viewer, commands) {
  document.addEventListener("keydown", (event) => {
    const command = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === " ");
    if (!command || isShortcut || !isWatched(viewer, event.target) || keepsKey(viewer, event)) return;
    event.preventDefault();
    commands[command](event.shiftKey ? 10 : 1);
  });
  // A clicked button would keep the focus, and space would press it again.
  viewer.addEventListener("click", (event) => {
    if (event.detail && event.target.matches("button")) viewer.focus({ preventScroll: true });
  });
}

function isWatched(viewer, focused) {
  if (viewer.closest(".alone") || (viewer.contains(focused) && heightOnScreen(viewer) > 0)) return true;
  return heightOnScreen(viewer) > 0.6 * Math.min(innerHeight, viewer.offsetHeight);
}

// Whether the element that has the focus has its own use for the key.
function keepsKey(viewer, { target, key }) {
  if (viewer.contains(target)) return key === " " && target.matches("button");
  if (target.matches("input, textarea, select") || target.isContentEditable) return true;
  return !target.matches("html, body, a") && heightOnScreen(target) > 0;
}

function heightOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}
