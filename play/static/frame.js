// Drawing what is round the game: the players, the log, the ending and the curtain.

// The entries since this side's own last.
function sinceOwn(log, side) {
  return log.slice(log.findLastIndex((entry) => entry.side === side) + 1);
}

// The others' last unbroken run of entries.
function rivalsTurn(log, side) {
  return sinceOwn(log.slice(0, log.findLastIndex((entry) => entry.side !== side) + 1), side);
}

class Frame {
  constructor(brief) {
    this.brief = brief;
    this.names = namesOf(brief.seats);
    byId("title").textContent = brief.title;
  }

  name = (side) => this.names[side - 1];
  worded = (text) => withNames(SURFACES[this.brief.surface]?.reworded?.(text) ?? text, this.names);

  drawPlayers({ asked, resigned = [] }, own) {
    const { seats, factions, teams } = this.brief;
    const players = seats.map((seat, at) => {
      const [side, team] = [at + 1, teams?.findIndex((sides) => sides.includes(at + 1))];
      const facts = [
        resigned.includes(side) && "resigned",
        side === own && "you",
        teams?.length > 1 && `team ${team + 1}`,
        factions[at],
        seat.bot,
      ].filter(Boolean);
      const about = html("span", {}, html("bdi", {}, this.name(side)), html("small", {}, facts.join(" · ")));
      const title = [this.name(side), ...facts].join(" · ");
      return html("li", { class: `side-${side}`, "aria-current": side === asked, title }, sideIcon(side), about);
    });
    byId("players").replaceChildren(...players);
  }

  lines(log, fresh = []) {
    return log.filter((entry) => entry.text).map((entry) => {
      const kind = `side-${entry.side}${fresh.includes(entry) ? " fresh" : ""}`;
      return html("li", { class: kind }, sideIcon(entry.side), html("span", {}, this.worded(entry.text)));
    });
  }

  drawLog(log, side, entries) {
    const list = byId("log");
    list.replaceChildren(...this.lines(log, sinceOwn(log, side)));
    list.scrollTop = list.lastChild?.offsetTop ?? 0;
    byId("news").textContent = entries.map((entry) => this.worded(entry.text)).join(" ");
  }

  openLog(log) {
    const list = html("ol", { class: "told" }, ...this.lines(log));
    openDialog("whole-log", "What has happened", list);
    list.lastChild?.scrollIntoView();
  }

  verdict({ winners, text }) {
    const { sides } = this.brief;
    if (sides.length > 1 || !winners.includes(sides[0])) return this.worded(text);
    return `${inWords(["You", ...winners.filter((side) => side !== sides[0]).map(this.name)])} win!`;
  }

  drawEnding({ ending, again }, onAgain) {
    const element = byId("ending");
    element.hidden = !ending;
    if (!ending) return element.replaceChildren();
    const { sides, seats } = this.brief;
    const hasAsked = sides.every((side) => again.includes(side));
    const awaited = seats.flatMap((seat, at) => (seat.bot || again.includes(at + 1) ? [] : [at + 1]));
    const wishes = hasAsked ? `Waiting for ${inWords(awaited.map(this.name))}…`
      : again.length ? `${inWords(again.map(this.name))} would like to play again.` : "";
    const points = ending.points.map((points, at) =>
      html("li", {}, sideIcon(at + 1), html("bdi", {}, this.name(at + 1)), html("b", {}, points)),
    );
    element.className = ending.winners.length ? `side-${ending.winners[0]}` : "";
    element.replaceChildren(
      html(
        "div",
        { class: "verdict" },
        html("h2", { tabindex: -1 }, this.verdict(ending)),
        html("p", {}, this.worded(ending.reason)),
        html("ul", { "aria-label": "Points" }, ...points),
      ),
      html(
        "div",
        { class: "onward" },
        button("Play again", onAgain, { id: "again", class: "main", ...(hasAsked ? { disabled: "" } : {}) }),
        html("a", { id: "replay", href: "replay", target: "_blank" }, "Watch the replay"),
        html("p", { role: "status" }, wishes),
      ),
    );
  }

  // With no side, the bots are playing and nobody can lift it yet.
  drawCurtain(side, onLift) {
    const heading = html("h2", { tabindex: -1 }, side ? `Over to ${this.name(side)}` : "The bots are playing…");
    const lift = button(`I am ${this.name(side)}. Show my side`, onLift, { id: "lift", class: "main" });
    const parts = side ? [sideIcon(side), heading, html("p", {}, "Everyone else, look away."), lift] : [heading];
    byId("curtain").replaceChildren(...parts);
    byId("curtain").hidden = false;
    heading.focus();
  }
}
