// Tables that sort, filter and download. Only the rows in view are in the document.

const FILTERED_FROM = 9; // rows
const MORE_ROWS = 200;
const SHORT_TEXT = 14;
const LONG_TEXT = 24;
const PAPER_ROWS = 1000;
const PAPER_WIDTH = 660; // pixels of A4, within the page's margins and a card's
const REPEATED_WIDTH = 0.4 * PAPER_WIDTH;
const collator = new Intl.Collator("en", { numeric: true });

class DataTable {
  constructor(element) {
    const { title, page, columns, rows } = dataOf(element);
    this.title = title;
    this.limit = page;
    this.columns = columns.map(([title, key, kind, hidden], index) => ({ title, key, kind, hidden, index }));
    this.rows = rows.map((row) => row.map((entry) => (typeof entry === "string" ? [entry, "", []] : entry)));
    this.sorted = { column: null, sign: 1 };
    this.table = element.querySelector("table");
    this.filter = html("input", { type: "search", placeholder: "Filter rows", "aria-label": `Filter: ${title}` });
    this.filter.addEventListener("input", () => this.drawRows());
    this.picker = html("select", { "aria-label": "Add a column" });
    this.picker.addEventListener("change", () => this.reveal(this.picker.value));
    this.count = html("span", { class: "count", role: "status" });
    this.more = button("Show more", () => {
      this.limit += MORE_ROWS;
      this.drawRows();
    });
    const download = button("Download CSV", () => this.download(), { class: "download" });
    if (rows.length >= FILTERED_FROM || this.columns.some((column) => column.hidden)) {
      element.prepend(html("div", { class: "tools" }, this.filter, this.picker));
    }
    this.table.parentElement.after(html("div", { class: "tools" }, this.more, this.count, download));
    this.drawHead();
    this.drawRows();
    addEventListener("beforeprint", () => this.drawPaper());
    addEventListener("afterprint", () => this.paper?.remove());
  }

  get shown() {
    return this.columns.filter((column) => !column.hidden);
  }

  reveal(key) {
    for (const column of this.columns) if (column.key === key) column.hidden = false;
    this.drawHead();
    this.drawRows();
  }

  drawHead() {
    const cells = this.shown.map((column) => {
      column.head = heading(column, button(column.title, () => this.sortBy(column)));
      return column.head;
    });
    this.table.tHead.replaceChildren(html("tr", {}, ...cells));
    const hidden = this.columns.filter((column) => column.hidden);
    const options = hidden.map((column) => html("option", { value: column.key }, column.title));
    this.picker.replaceChildren(html("option", { value: "" }, "Add a column…"), ...options);
    this.picker.hidden = !hidden.length;
  }

  sortBy(column) {
    const sign = this.sorted.column === column ? -this.sorted.sign : 1;
    this.sorted = { column, sign };
    this.rows.sort((one, other) => compare(one[column.index], other[column.index], sign));
    this.drawRows();
  }

  // The rows that hold every word of the filter.
  matching() {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return this.rows;
    const shown = this.shown;
    return this.rows.filter((row) => {
      const texts = shown.map(({ index, kind }) => `${row[index][0]} ${kind === "figure" ? "" : row[index][1]}`);
      const text = texts.join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  drawRows() {
    const [matching, shown] = [this.matching(), this.shown];
    const visible = matching.slice(0, this.limit);
    const rows = visible.map((row) => html("tr", {}, ...shown.map((column) => box(row[column.index], column))));
    this.table.tBodies[0].replaceChildren(...rows);
    for (const column of shown) column.head.removeAttribute("aria-sort");
    this.sorted.column?.head.setAttribute("aria-sort", this.sorted.sign > 0 ? "ascending" : "descending");
    this.more.hidden = visible.length === matching.length;
    const partly = `${grouped(visible.length)} of ${grouped(this.rows.length)} rows`;
    const matches = matching.length < this.rows.length ? `; the filter keeps ${grouped(matching.length)}` : "";
    this.count.textContent = visible.length < this.rows.length ? partly + matches : "";
  }

  // Paper can neither scroll nor show more. So it gets all the rows, in as many tables as its columns need.
  drawPaper() {
    this.paper?.remove();
    if (this.table.closest("details:not([open])")) return;
    const matching = this.matching();
    const rows = matching.slice(0, PAPER_ROWS);
    const parts = partsOf(this.shown, leastWidths(paperTable(this.shown, rows)));
    const tables = parts.map((columns, number) => {
      const table = paperTable(columns, rows);
      if (parts.length > 1) table.createCaption().textContent = `Columns: part ${number + 1} of ${parts.length}`;
      return table;
    });
    const notes = [];
    if (matching.length < this.rows.length) {
      notes.push(`The filter “${this.filter.value}” keeps ${grouped(matching.length)} of ${grouped(this.rows.length)} rows.`);
    }
    if (rows.length < matching.length) {
      notes.push(`Only the first ${grouped(rows.length)} of ${grouped(matching.length)} rows are printed; “Download CSV” gives them all.`);
    }
    this.paper = html("div", { class: "paper" }, ...tables, ...notes.map((note) => html("p", { class: "note" }, note)));
    this.table.parentElement.before(this.paper);
  }

  // Every column of the rows that the filter keeps. The byte-order mark tells a spreadsheet that it is UTF-8.
  download() {
    const head = this.columns.flatMap(csvNames);
    const rows = this.matching().map((row) => this.columns.flatMap((column) => csvValues(row[column.index], column)));
    const text = [head, ...rows].map((row) => row.map(csvField).join(",")).join("\r\n");
    const href = URL.createObjectURL(new Blob([`\ufeff${text}\r\n`], { type: "text/csv" }));
    const name = this.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "");
    html("a", { href, download: `${name || "table"}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

function heading(column, content) {
  const named = column.key && column.key !== column.title.toLowerCase();
  const long = column.title.length > LONG_TEXT;
  const key = named ? [html("small", {}, column.key)] : [];
  return html("th", { scope: "col", class: `${column.kind}${long ? " long" : ""}` }, content, ...key);
}

function paperTable(columns, rows) {
  const heads = columns.map((column) => {
    const head = heading(column, column.title);
    // A browser repeats headings only while they take under a quarter of the page, so a long one gets more width.
    if (column.title.length > LONG_TEXT) head.style.minWidth = `${Math.min(60 + column.title.length / 2, 300)}px`;
    return head;
  });
  const lines = rows.map((row) => html("tr", {}, ...columns.map((column) => box(row[column.index], column))));
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...lines));
}

function leastWidths(table) {
  const trial = html("div", { class: "paper measured" }, table);
  document.body.append(trial);
  const widths = [...table.rows[0].cells].map((head) => head.getBoundingClientRect().width);
  trial.remove();
  return widths;
}

// The columns in groups that fit the paper. Each group starts with the columns that name a row.
function partsOf(columns, widths) {
  const width = (part) => part.reduce((sum, column) => sum + widths[columns.indexOf(column)], 0);
  let naming = 1;
  const isText = (column) => ["text", "keyed"].includes(column?.kind);
  const hasFigures = !columns.every(isText);
  while (hasFigures && isText(columns[naming]) && width(columns.slice(0, naming + 1)) <= REPEATED_WIDTH) naming++;
  const parts = [columns.slice(0, naming)];
  for (const column of columns.slice(naming)) {
    const last = parts.at(-1);
    if (last.length > naming && width([...last, column]) > PAPER_WIDTH) parts.push([...columns.slice(0, naming), column]);
    else last.push(column);
  }
  return parts;
}

function box([text, aside], column) {
  const length = Math.max(text.length, aside.length);
  const shape = text.includes("\n") ? " drawing" : length > LONG_TEXT ? " long" : length < SHORT_TEXT ? " short" : "";
  return html("td", { class: column.kind + shape }, text, ...(aside ? [html("small", {}, aside)] : []));
}

// What has no number goes last, whichever way the numbers run.
function compare([text, , [number]], [otherText, , [otherNumber]], sign) {
  if (number === undefined && otherNumber === undefined) return sign * collator.compare(text, otherText);
  if (number === undefined || otherNumber === undefined) return number === undefined ? 1 : -1;
  return sign * (number - otherNumber);
}

function csvNames({ title, key, kind }) {
  const name = key || title;
  return kind === "figure" ? [name, `${name}_low`, `${name}_high`] : kind === "keyed" ? [name, `${name}_key`] : [name];
}

function csvValues([text, aside, numbers], { kind }) {
  if (kind === "figure") return [numbers[0], numbers[1], numbers[2]];
  if (kind === "keyed") return [text, aside];
  return [kind === "number" ? numbers[0] : aside ? `${text}: ${aside}` : text];
}

// Text that a spreadsheet would take for a formula gets an apostrophe before it.
function csvField(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}
