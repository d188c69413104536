// The host's page: it opens tables, and hands out their links.

const GETTING_READY = "Getting the game ready. The first time, this can take up to a minute.";

// The seat's page is told only that the way back is the browser's own, so it never holds the host's secret.
function wayIn(path, text, attributes = {}) {
  const link = html("a", { href: path, rel: "noreferrer", ...attributes }, text);
  link.addEventListener("click", () => sessionStorage.setItem(`from the lobby ${path}`, "yes"));
  return link;
}

class Lobby {
  #isOpening = false;

  constructor(brief) {
    Object.assign(this, { brief, seating: new Seating(brief) });
    const { title, sides, teams, bots } = brief;
    byId("title").textContent = title;
    document.title = `${title} · Ballast`;
    const rivals = sides > 2 ? "the bots" : "the bot";
    byId("quick").textContent = sides === 1 ? "Play" : `Play ${teams?.length === 1 ? "with" : "against"} ${rivals}`;
    const trains = bots.some(({ spec, trains }) => trains && usualSeats(brief).includes(spec));
    byId("quick-about").textContent = trains ? TRAINS : "";
    byId("quick").addEventListener("click", () => {
      const name = byId("name-1").value.trim();
      this.open(usualSeats(brief).map((bot) => ({ name: bot ? "" : name, bot })), null, false);
    });
    byId("start").addEventListener("click", () => {
      this.open(this.seating.seats(), this.seating.first(), !byId("screens").hidden && byId("own-devices").checked);
    });
    byId("rules").addEventListener("click", () => openRules(brief));
    byId("refusal").addEventListener("click", () => notice("refusal", ""));
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    document.addEventListener("visibilitychange", () => document.hidden || this.listTables());
    byId("at-once").hidden = document.querySelector("main").hidden = false;
    byId("quick").focus();
    this.listTables();
  }

  async open(seats, first, isApart) {
    if (this.#isOpening) return;
    this.#isOpening = true;
    notice("wait", GETTING_READY);
    const table = await attempt("tables", { body: { seats, first } });
    if (table && !isApart) return wayIn(table.links.at(-1).path, "").click();
    notice("wait", "");
    this.#isOpening = false;
    if (!table) return;
    this.showLinks(table);
    this.listTables();
  }

  async listTables() {
    const tables = await insist("tables");
    byId("no-tables").hidden = tables.length > 0;
    byId("tables").replaceChildren(...tables.map((table) => this.row(table)));
  }

  row(table) {
    const { number, game, began, seats, is_over, has_other_rules, links } = table;
    const players = namesOf(seats).map((name, at) =>
      html("span", {}, sideIcon(at + 1), html("bdi", {}, name), ...(seats[at].bot ? [html("small", {}, seats[at].bot)] : [])),
    );
    const when = new Date(began).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const facts = [`Table ${number}`, game > 1 && `game ${game}`, `begun ${when}`, is_over ? "finished" : "in progress"];
    const way = `${is_over ? "Open" : "Carry on"}${links.length > 1 ? " on one screen" : ""}`;
    return html(
      "li",
      { "data-table": number },
      html("p", { class: "players" }, ...players),
      html("p", { class: "note" }, [...facts, has_other_rules && "under other rules than today’s"].filter(Boolean).join(" · ")),
      html(
        "p",
        { class: "ways" },
        wayIn(links.at(-1).path, way, { class: "main" }),
        button(links.length > 1 ? "Each seat’s link" : "Link for a phone", () => this.showLinks(table)),
        button("Close", () => this.close(table), { "aria-label": `Close table ${number}` }),
      ),
    );
  }

  async close({ number, is_over }) {
    const text = `Its links will stop working${is_over ? "" : ", so its game cannot be finished"}. Its records are kept.`;
    if (!(await confirmed(`Close table ${number}?`, text, "Close the table", "Keep it"))) return;
    await attempt(`tables/${number}`, { method: "DELETE" });
    this.listTables();
  }

  showLinks({ number, seats, links }) {
    const { phone_address } = this.brief;
    const cards = links.filter(({ sides }) => sides.length === 1).map(({ sides: [side], path }) => {
      const name = namesOf(seats)[side - 1];
      const value = (phone_address ?? location.origin) + path;
      const address = html("input", { readonly: "", value, "aria-label": `${name}’s link` });
      // The newer clipboard is kept from a page at a home network's address.
      const copy = button("Copy", () => (address.select(), document.execCommand("copy") && (copy.textContent = "Copied")));
      const code = phone_address ? [html("img", { src: `code${path}`, alt: `A QR code of ${name}’s link` })] : [];
      const heading = html("h3", {}, sideIcon(side), html("bdi", {}, name));
      const ways = html("p", { class: "ways" }, copy, wayIn(path, "Play here", { class: "main" }));
      return html("li", {}, heading, ...code, address, ways);
    });
    const how = phone_address
      ? ["Point a phone’s camera at its code. The phone must be on the same network as this computer."]
      : [
          "For now a link works only on this computer. ",
          "To get a code that a phone can scan, stop Ballast and give the same command with ",
          html("code", {}, "--host all"),
          ". This table will still be here.",
        ];
    const warning = html("p", { class: "note" }, "Whoever has a link sees that side’s secrets, so give each only to its player.");
    openDialog("links", `The seats at table ${number}`, html("p", {}, ...how), html("ul", {}, ...cards), warning);
  }
}

insist("brief").then(
  (brief) => new Lobby(brief),
  (refusal) => notice("refusal", refusal.message),
);
