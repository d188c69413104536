// Buttons that take the replay viewer to a costly move, by way of its own controls.

for (const watch of document.querySelectorAll("#moves .watch button")) {
  watch.parentElement.hidden = false;
  watch.addEventListener("click", () => {
    const viewer = document.querySelector("#moves .viewer");
    const [games, scrub] = [viewer.querySelector(".games"), viewer.querySelector(".scrub")];
    games.selectedIndex = Number(watch.dataset.game);
    games.dispatchEvent(new Event("change"));
    if (Number(watch.dataset.frame)) {
      scrub.value = watch.dataset.frame;
      scrub.dispatchEvent(new Event("input"));
    }
    viewer.scrollIntoView();
    viewer.focus({ preventScroll: true });
  });
}
