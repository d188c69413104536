// What opens over a page. Each is gone from it once closed.

function openDialog(kind, title, ...content) {
  const dialog = html("dialog", { class: kind, "aria-label": title });
  const close = button("✕", () => dialog.close(), { "aria-label": "Close" });
  const body = html("div", { class: "contents", ...(kind === "yes-or-no" ? {} : { tabindex: 0, autofocus: "" }) }, ...content);
  dialog.append(html("header", {}, html("h2", {}, title), close), body);
  dialog.addEventListener("close", () => (presses.count(), dialog.remove()));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // the game's own keys rest meanwhile
  document.body.append(dialog);
  dialog.showModal();
  presses.count();
  return dialog;
}

// A promise of whether the answer was yes.
function confirmed(title, text, yes, no) {
  const answers = [
    button(no, () => dialog.close(), { autofocus: "" }),
    button(yes, () => dialog.close("yes"), { class: "grave" }),
  ];
  const dialog = openDialog("yes-or-no", title, html("p", {}, text), html("div", { class: "answers" }, ...answers));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

function openRules({ title, rulebook }) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const sections = rulebook.map(({ title, paragraphs, header, rows }) => {
    const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
    const table = html("table", {}, html("thead", {}, row("th", header)), body);
    const tables = rows.length ? [html("div", { class: "wide" }, table)] : [];
    return html("section", {}, html("h3", {}, title), ...paragraphs.map((text) => html("p", {}, text)), ...tables);
  });
  openDialog("rulebook", `${title}: the rules`, ...sections);
}
