// What the panel beside the board says of pieces, fights and losses.

class NavalCards {
  constructor(seat, fleets) {
    Object.assign(this, { seat, fleets });
  }

  icon(kind, side) {
    return vesselIcon(this.fleets, kind ? vesselOf(kind, side) : { side, sign: "?", name: "unknown ship" });
  }

  who(side) {
    return side === this.seat.side ? "You" : this.seat.name(side);
  }

  whose(side) {
    return side === this.seat.side ? "Your" : `${this.seat.name(side)}’s`;
  }

  card(icon, title, ...body) {
    return html("div", { class: "about" }, icon, html("div", {}, html("h2", {}, title), ...body));
  }

  kind(kind, side, { cell, shots } = {}) {
    const facts = this.fleets.facts(kind, side, shots).map((fact) => html("li", {}, fact));
    const title = `${this.whose(side)} ${kind.name}${cell ? ` on ${cell}` : ""}`;
    return this.card(this.icon(kind, side), title, html("ul", { class: "facts" }, ...facts));
  }

  piece(cell, piece) {
    const { owner, kinds } = piece;
    const kind = this.fleets.kindOfPiece(piece);
    if (kind) return this.kind(kind, owner, { cell, shots: owner === this.seat.side ? piece : undefined });
    const each = kinds.map((id) => this.fleets.kinds.get(id)).map((possible) =>
      html("li", { title: possible.name, "aria-label": possible.name }, this.icon(possible, owner), html("span", {}, possible.name)));
    const title = html("h2", {}, `${this.whose(owner)} piece on ${cell} could be:`);
    return html("div", { class: "could-be" }, title, html("ul", {}, ...each));
  }

  // `groups` are the cells of the attack and of the defence. A rival's group that `mayGrow` has not been shown whole.
  fight(pieces, groups, mayGrow) {
    const rows = groups.map((cells, role) => {
      const { owner } = pieces[cells[0]];
      const kinds = cells.map((cell) => this.fleets.kindOfPiece(pieces[cell]));
      const sum = kinds.reduce((total, kind) => total + kind?.power, 0);
      const isOwn = owner === this.seat.side;
      const ships = kinds.map((kind, n) =>
        html("span", { role: "img", "aria-label": `${kind?.name ?? "unknown"} on ${cells[n]}` }, this.icon(kind, owner)));
      const power = Number.isNaN(sum) ? "?" : grouped(sum) + (mayGrow && !isOwn ? "+" : "");
      const name = html("bdi", {}, `${this.who(owner)} ${["attack", "defend"][role]}${isOwn ? "" : "s"}`);
      const total = html("b", { class: "sum", title: "Power so far" }, power);
      return html("li", { class: `side-${owner}` }, name, html("span", { class: "ships" }, ...ships), total);
    });
    return html("ul", { class: "fight", "aria-label": "The fight" }, ...rows);
  }

  // The attacks of one turn, under a line that says who came off worse.
  report(entries) {
    const losses = entries.flatMap((entry) => shiftsOf(entry).losses);
    const [own, rival] = [this.seat.side, 3 - this.seat.side].map((side) => losses.filter((token) => token.side === side).length);
    const lost = (side, count) => (count ? `${this.who(side)} lost ${count} ${count === 1 ? "piece" : "pieces"}. ` : "");
    const headline = lost(3 - this.seat.side, rival) + lost(this.seat.side, own);
    const text = this.seat.worded(entries.filter(({ strikes }) => strikes.length).map((entry) => entry.text).join(" "));
    return html("p", { class: `report ${own ? "bad" : rival ? "good" : ""}` }, html("b", {}, headline), text);
  }

  lossesInShort({ lost }) {
    const total = (side) => Object.values(lost[side - 1]).reduce((sum, count) => sum + count, 0);
    return this.sides().map((side) => html("span", {}, html("bdi", {}, this.who(side)), ` lost ${total(side)}`));
  }

  losses({ lost }) {
    const count = (kind, side) => {
      const [gone, began] = [new Map(Object.entries(lost[side - 1])).get(kind.id) ?? 0, kind.counts[side - 1]];
      return html("td", { class: gone ? `side-${side}` : "" }, ...(began ? [html("b", {}, gone), ` of ${began}`] : ["–"]));
    };
    const rows = [...this.fleets.kinds.values()].map((kind) => {
      const name = html("th", { scope: "row" }, html("span", {}, this.icon(kind, this.seat.side), capitalised(kind.name)));
      return html("tr", {}, name, ...this.sides().map((side) => count(kind, side)));
    });
    const heads = ["Pieces lost", ...this.sides().map((side) => this.who(side))].map((text) => html("th", { scope: "col" }, text));
    return html("table", { class: "losses" }, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
  }

  houseCounts({ strait, verdict }) {
    const turns = (count, kind = "turn") => `${grouped(count)} ${kind}${count === 1 ? "" : "s"}`;
    const line = (side, text) => html("li", { class: side ? `side-${side}` : "" }, text);
    const wins = (side) => `${this.who(side)} ${side === this.seat.side ? "win" : "wins"} in`;
    const { holder, turns_left: left } = strait ?? {};
    const quiet = verdict && `${wins(verdict.favours)} ${turns(verdict.turns_left, "quiet turn")}`;
    return [
      strait && line(holder, `Strait: ${holder ? `${wins(holder)} ${turns(left)}` : `hold it for ${turns(left)} to win`}`),
      verdict && line(holder ? null : verdict.favours, `Verdict: ${holder ? "paused while the strait is held" : quiet}`),
    ].filter(Boolean);
  }

  sides() {
    return [this.seat.side, 3 - this.seat.side];
  }
}
