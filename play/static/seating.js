// The lobby's choice of who plays each side.

const BOT_GROUPS = {
  named: "Bots that you named",
  level: "Bots by strength, the easiest first",
  style: "Bots with a style",
  other: "Other bots",
  trains: "Bots that learn the game first",
};
const TRAINS = "It learns the game before it plays, which takes some minutes the first time.";

function botLabel({ spec, group }) {
  return group === "named" ? spec : capitalised(spec.replace(":level=", ", level ").replaceAll("_", " "));
}

// A person, and the usual bots against them.
function usualSeats({ sides, opponents }) {
  return Array.from({ length: sides }, (_, at) => (at ? opponents[(at - 1) % opponents.length] : null));
}

class Seating {
  constructor(brief) {
    this.brief = brief;
    this.rows = usualSeats(brief).map((bot, at) => this.row(at + 1, bot));
    byId("seats").replaceChildren(...this.rows.map(({ element }) => element));
    byId("seats").addEventListener("input", () => this.update());
    const starters = this.rows.map((_, at) => html("option", { value: at + 1 }));
    byId("first").replaceChildren(html("option", { value: "" }, "Leave it to chance"), ...starters);
    byId("starter").hidden = !brief.may_choose_first;
    this.update();
  }

  row(side, bot) {
    const { bots, teams, longest_name, opponents } = this.brief;
    const option = (offer) => {
      const isUsual = offer.spec === opponents[0] && offer.group !== "named";
      return html("option", { value: offer.spec }, botLabel(offer), isUsual ? " (the usual bot)" : "");
    };
    const offers = Map.groupBy(bots, ({ group, trains }) => (trains && group === "other" ? "trains" : group));
    const groups = Object.entries(BOT_GROUPS).filter(([group]) => offers.has(group));
    const colour = SIDE_COLOURS[side - 1];
    const who = html(
      "select",
      { id: `who-${side}` },
      html("option", { value: "" }, "A person"),
      ...groups.map(([group, label]) => html("optgroup", { label }, ...offers.get(group).map(option))),
    );
    who.value = bot ?? "";
    const name = html("input", { id: `name-${side}`, placeholder: "Name, if you like", maxlength: longest_name });
    Object.assign(name, { ariaLabel: `${colour}’s name`, value: localStorage.getItem(`name ${side}`) ?? "" });
    const team = teams?.length > 1 ? `team ${teams.findIndex((sides) => sides.includes(side)) + 1}` : `side ${side}`;
    const words = html("span", {}, html("b", {}, colour), " ", html("small", {}, team));
    const label = html("label", { for: who.id }, sideIcon(side), words);
    const about = html("p", { class: "note" });
    return { who, name, about, element: html("div", { class: "seat" }, label, who, name, about) };
  }

  seats() {
    return this.rows.map(({ who, name }) => ({ name: who.value ? "" : name.value.trim(), bot: who.value || null }));
  }

  first() {
    return Number(byId("first").value) || null;
  }

  update() {
    const seats = this.seats();
    this.rows.forEach(({ who, name, about }, at) => {
      const offer = this.brief.bots.find(({ spec }) => spec === who.value);
      name.hidden = Boolean(offer);
      about.replaceChildren(offer?.about ?? "", ...(offer?.trains ? [" ", html("b", {}, TRAINS)] : []));
      byId("first").options[at + 1].textContent = namesOf(seats)[at];
      localStorage.setItem(`name ${at + 1}`, name.value);
    });
    const people = seats.filter(({ bot }) => !bot).length;
    byId("screens").hidden = people < 2;
    byId("no-person").hidden = people > 0;
    byId("start").disabled = !people;
  }
}
