// The actions as buttons, grouped by verb.

const MANY_ACTIONS = 24; // beyond which there is a box to search them
const MOST_BUTTONS = 120; // of one verb
const MOST_TAB_STOPS = 8; // of one verb, beyond which it is sorted, and the arrow keys go through it
const IN_ORDER = new Intl.Collator("en", { numeric: true });
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function inPlainWords(spelled) {
  return capitalised(spelled.replaceAll("_", " "));
}

class Dock {
  #lastFocused = null;

  constructor(verbs, onPlay, onCancel) {
    Object.assign(this, { verbs, onPlay, actions: [] });
    this.about = html("p");
    this.chosen = html("div", { class: "chosen", hidden: "" }, this.about, button("Show all", onCancel));
    this.search = html("input", { type: "search", hidden: "", "aria-label": "Find an action" });
    this.list = html("div", { class: "verbs", tabindex: -1 });
    this.element = html("section", { class: "dock", "aria-label": "Your actions" }, this.chosen, this.search, this.list);
    this.search.addEventListener("input", () => this.drawButtons());
    this.list.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      const buttons = this.buttons();
      buttons.at((buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length)?.focus();
      event.preventDefault();
    });
  }

  buttons() {
    return [...this.list.querySelectorAll("button")];
  }

  // `about` tells of what has been picked, if anything has.
  show(actions, about, hinted) {
    Object.assign(this, { actions, hinted });
    this.about.replaceChildren(...about);
    this.chosen.hidden = !about.length;
    const placeholder = `Type to find one of ${grouped(actions.length)} actions`;
    Object.assign(this.search, { hidden: actions.length <= MANY_ACTIONS, value: "", placeholder });
    this.drawButtons();
  }

  drawButtons() {
    const words = this.search.value.toLowerCase().split(/[\s_]+/);
    const found = this.actions.filter(({ spelled }) => words.every((word) => spelled.toLowerCase().includes(word)));
    const groups = [...Map.groupBy(found, ({ verb }) => verb)];
    groups.sort(([one], [other]) => this.verbs.indexOf(one) - this.verbs.indexOf(other));
    // A lone "pass" must not lie under hundreds of moves.
    if (!this.search.hidden) groups.sort(([, one], [, other]) => one.length - other.length);
    const hadFocus = this.list.contains(document.activeElement);
    if (hadFocus) this.#lastFocused = document.activeElement.dataset.action ?? this.#lastFocused;
    const isByKeys = hadFocus && document.activeElement.matches(":focus-visible");
    this.list.replaceChildren(...groups.map(([verb, actions]) => this.group(verb, actions)));
    if (this.actions.length && !found.length) this.list.append(html("p", {}, "No action has those words."));
    if (!hadFocus) return;
    const buttons = isByKeys ? this.buttons() : [];
    (buttons.find(({ dataset }) => dataset.action === this.#lastFocused) ?? buttons[0] ?? this.list).focus();
  }

  group(verb, actions) {
    const isAlone = actions.length === 1;
    const isLong = actions.length > MOST_TAB_STOPS;
    if (isLong) actions.sort((one, other) => IN_ORDER.compare(one.rest, other.rest));
    const shown = actions.filter(({ spelled }, at) => at < MOST_BUTTONS || spelled === this.hinted);
    const buttons = shown.map(({ spelled, rest }, at) =>
      button(isAlone || !rest ? inPlainWords(spelled) : rest.replaceAll("_", " "), () => this.onPlay(spelled), {
        class: spelled === this.hinted ? "hinted" : "",
        "data-action": spelled,
        "aria-label": inPlainWords(spelled),
        tabindex: at && isLong ? -1 : 0,
      }),
    );
    const heading = isAlone ? [] : [html("h3", {}, inPlainWords(verb))];
    const left = actions.length - shown.length;
    const more = left ? [html("p", {}, `and ${grouped(left)} more: type above to find one`)] : [];
    return html("div", { class: "verb", role: "group", "aria-label": inPlainWords(verb) }, ...heading, ...buttons, ...more);
  }
}
