// A Field's two buttons: one zooms, and the other points to the last turn's trail while that is out of sight.

const ROOMY_SIZE = 30; // pixels of a cell, from which there is no need to zoom

class Lenses {
  trail = [];

  constructor(field, box) {
    this.field = field;
    const label = "Go to the last move";
    const named = { class: "lens beacon", "aria-label": label, title: label, hidden: "" };
    this.beacon = button("→", () => field.reveal(this.trail), named);
    this.zoom = button("", () => this.toggleZoom(), { class: "lens zoom" });
    box.append(this.beacon, this.zoom);
  }

  follow(cells) {
    this.trail = cells;
    if (this.field.camera.box) this.show();
  }

  toggleZoom() {
    const { field, field: { camera } } = this;
    const [place] = field.placesOf([...(field.marks.selected ?? []), field.cursor]);
    camera.zoom(camera.isClose ? 0 : Math.max(TOUCH_SIZE, 1.6 * camera.whole), place);
    camera.reveal([place]);
  }

  show() {
    const { camera } = this.field;
    const { isClose, whole, box, size } = camera;
    const label = isClose ? "Show the whole board" : "Zoom in";
    this.zoom.hidden = whole >= ROOMY_SIZE && !isClose;
    Object.assign(this.zoom, { textContent: isClose ? "−" : "+", ariaLabel: label, title: label });
    const [place] = this.field.placesOf(this.trail);
    this.beacon.hidden = !place || camera.isInSight(place);
    if (!place) return;
    const [across, down] = [place.x - camera.x - box.width / size / 2, place.y - camera.y - box.height / size / 2];
    this.beacon.style.rotate = `${Math.atan2(down, across)}rad`;
  }
}
