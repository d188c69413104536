// Bringing the report to life: its tables, the links to evidence, and the commands to copy.

const tables = new Map();

// A folded table is made when it is first opened, so that a large report opens quickly.
function tableIn(element) {
  if (!tables.has(element)) tables.set(element, new DataTable(element));
  return tables.get(element);
}

for (const element of document.querySelectorAll(".table")) {
  const fold = element.closest("details");
  if (fold) fold.addEventListener("toggle", () => tableIn(element));
  else tableIn(element);
}

// A chart with room beside it shows its numbers there.
if (matchMedia("(min-width: 760px)").matches) {
  for (const fold of document.querySelectorAll(".paired .numbers")) fold.open = true;
}

for (const link of document.querySelectorAll('main a[href^="#"]')) {
  link.addEventListener("click", () => {
    const target = document.getElementById(link.hash.slice(1));
    if (target.matches(".proof")) target.closest("details")?.setAttribute("open", "");
    if (!target.matches(".listing")) return;
    const table = tableIn(target.querySelector(".table"));
    if (target.matches("details")) {
      target.open = true;
      table.filter.value = table.filter.isConnected ? (link.dataset.metric ?? "") : "";
    }
    table.reveal(link.dataset.metric);
  });
}

for (const copier of document.querySelectorAll(".copy")) {
  const code = copier.previousElementSibling;
  copier.hidden = false;
  copier.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copier.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // a mail program's preview may withhold the clipboard
      copier.textContent = "Selected";
    }
    setTimeout(() => (copier.textContent = "Copy"), 1500);
  });
}
