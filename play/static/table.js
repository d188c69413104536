// A seat's page. It follows one side's states at a time, and hands each to the surface that draws the game.

const SURFACES = {};

function draftKey(side) {
  return `draft ${location.pathname} ${side}`;
}

class TablePage {
  state = null;
  surface = null;
  #following = new AbortController();
  #onShown = [];
  #isBusy = false;

  constructor() {
    const clicks = {
      hint: () => this.hint(),
      "take-back": () => this.send("take-back", { side: this.side, at: this.state.at }),
      retell: () => this.surface.retell(rivalsTurn(this.state.log, this.side)),
      "whole-log": () => this.frame.openLog(this.state.log),
      rules: () => openRules(this.brief),
      resign: () => this.resign(),
      "hand-over": () => (presses.count(), this.lowerCurtain(this.state.asked)),
      "to-lobby": () => history.back(),
      refusal: () => notice("refusal", ""),
    };
    for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
    byId("to-lobby").hidden = !sessionStorage.getItem(`from the lobby ${location.pathname}`) || history.length < 2;
    this.run((signal) => this.begin(signal));
  }

  // One thing is followed at a time, so nothing more arrives for a side that has left the screen.
  async run(work) {
    this.#following.abort();
    const { signal } = (this.#following = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.halt(error instanceof Refused ? error.message : "This page has failed. Reload it; the moves so far are kept.");
      if (!(error instanceof Refused)) throw error;
    }
  }

  async begin(signal) {
    this.brief = await insist("brief", { signal });
    this.prompt?.clear();
    this.frame = new Frame(this.brief);
    this.prompt = new Prompt(this.brief, this.frame);
    this.clear();
    const { sides, hides } = this.brief;
    this.hasCurtain = sides.length > 1 && hides !== false;
    if (sides.length === 1) return this.follow(sides[0], signal);
    for (;;) {
      const { asked } = await insist("asked", { signal });
      if (!asked || !this.hasCurtain) return this.follow(sides.includes(asked) ? asked : sides[0], signal);
      if (sides.includes(asked)) return this.lowerCurtain(asked);
      this.drawCurtain(null);
      await pause(RETRY);
    }
  }

  clear() {
    this.surface?.destroy?.();
    this.prompt.clear();
    this.state = this.surface = this.seat = null;
    byId("surface").replaceWith(html("main", { id: "surface", tabindex: -1 }));
    for (const id of ["log", "news", "ending", "curtain"]) byId(id).replaceChildren();
    for (const id of ["ending", "curtain"]) byId(id).hidden = true;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    notice("refusal", "");
  }

  lowerCurtain(side) {
    this.#following.abort();
    this.clear();
    this.drawCurtain(side);
  }

  drawCurtain(side) {
    this.frame.drawPlayers({ asked: side });
    this.frame.drawCurtain(side, () => (presses.count(), this.run((signal) => this.follow(side, signal))));
    delete document.body.dataset.at;
    this.prompt.setPhase("curtain", side ? `Over to ${this.frame.name(side)}` : "Waiting");
  }

  async follow(side, signal) {
    const { sides, game } = this.brief;
    for (let after = ""; ; ) {
      const state = await insist("state", { query: { side, after }, signal });
      if (!state || (state.at === this.state?.at && side === this.side)) {
        after = this.state?.at ?? "";
        continue;
      }
      if (state.game !== game) return this.begin(signal);
      if (!this.hasCurtain && state.asked !== side && sides.includes(state.asked)) {
        [side, after] = [state.asked, ""];
        continue;
      }
      if (!this.surface || side !== this.side) this.sit(side);
      this.show(state);
      after = state.at;
    }
  }

  sit(side) {
    this.clear();
    this.side = side;
    const { brief, frame } = this;
    const seat = {
      brief,
      side,
      name: frame.name,
      worded: frame.worded,
      play: (...actions) => this.send("play", { side, at: this.state?.at, actions }),
      playOn: (action) => this.send("play", { side, at: this.state?.at, actions: [action] }, true),
      get: (route, query = {}) => insist(route, { query: { side, ...query }, signal: this.#following.signal }),
      say: (text) => this.seat === seat && this.prompt.say(text),
      draft: {
        get: () => JSON.parse(localStorage.getItem(draftKey(side)))?.[brief.game] ?? null,
        set: (value) => localStorage.setItem(draftKey(side), JSON.stringify({ [brief.game]: value })),
      },
    };
    this.seat = seat;
    byId("surface").focus();
    this.surface = new (SURFACES[brief.surface] ?? SURFACES.any)(byId("surface"), seat);
  }

  show(state) {
    const [before, { log, news, ending }] = [this.state, state];
    const isNext = before?.at.split(".")[0] === state.at.split(".")[0];
    const entries = isNext ? log.slice(log.length - news) : sinceOwn(log, this.side);
    this.state = state;
    notice("refusal", "");
    this.frame.drawPlayers(state, this.side);
    this.frame.drawEnding(state, () => this.send("again", { game: state.game }));
    this.frame.drawLog(log, this.side, entries);
    this.prompt.show(state, this.side);
    this.surface.show(state, entries);
    if (ending) for (const side of this.brief.sides) localStorage.removeItem(draftKey(side));
    if (ending && !before?.ending) byId("ending").querySelector("h2").focus();
    if (!byId("hand-over").hidden) byId("hand-over").focus();
    document.body.dataset.at = state.at;
    for (const resolve of this.#onShown.splice(0)) resolve();
  }

  halt(why) {
    if (this.surface && this.state) this.show({ ...this.state, legal: [], formality: null, news: 0, fault: this.state.fault ?? why });
    else {
      byId("say").textContent = why;
      byId("prompt").className = "fault";
      byId("curtain").hidden = true;
    }
  }

  // True once the state that follows has been shown. What `continues` an earlier press is not stopped by that press's echo.
  async send(route, body, continues = false) {
    if (this.#isBusy || (presses.isEcho && !continues) || !this.state) return false;
    presses.count();
    this.#isBusy = true;
    const shown = new Promise((resolve) => this.#onShown.push(() => ((this.#isBusy = false), resolve(true))));
    if (await attempt(route, { body })) return shown;
    if (this.state?.fault) notice("refusal", ""); // the prompt says it already
    return (this.#isBusy = false);
  }

  async hint() {
    const [{ state, side }, element] = [this, byId("hint")];
    if (element.ariaBusy) return;
    presses.count();
    element.ariaBusy = "true";
    const answer = await attempt("hint", { body: { side, at: state.at } });
    element.ariaBusy = null;
    if (answer && this.state === state) this.surface.hint(answer.action);
  }

  async resign() {
    const [side, { game }] = [this.side, this.state];
    const title = this.brief.sides.length > 1 ? `Resign for ${this.frame.name(side)}?` : "Resign?";
    if (await confirmed(title, "You give up this game. That cannot be taken back.", "Resign", "Keep playing")) {
      await this.send("resign", { side, game });
    }
  }
}

addEventListener("DOMContentLoaded", () => new TablePage());
