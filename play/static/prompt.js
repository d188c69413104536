// What the player may do now: the line above the game, the tab's title, and which of the table's buttons work.

const SLOW_BOT = 3000; // milliseconds, after which the page says why a bot may be slow

class Prompt {
  #state = null;
  #slowBot = 0;

  constructor(brief, frame) {
    Object.assign(this, { brief, frame });
    byId("rules").disabled = false;
    byId("hint").hidden = !brief.adviser;
    byId("take-back").hidden = brief.seats.filter((seat) => !seat.bot).length > 1;
  }

  clear() {
    clearTimeout(this.#slowBot);
    this.#state = null;
    byId("say").textContent = "";
    byId("hand-over").hidden = true;
    this.enable({});
  }

  show(state, side) {
    const { asked, legal, fault, ending, resigned, log } = (this.#state = state);
    const [name, { sides }] = [this.frame.name(asked), this.brief];
    this.handsOver = !fault && asked !== side && sides.includes(asked) && !resigned.includes(asked);
    Object.assign(byId("hand-over"), { hidden: !this.handsOver, textContent: this.handsOver ? `Hand over to ${name}` : "" });
    byId("prompt").className = fault ? "fault" : `side-${side}`;
    this.say("");
    const turn = fault ? "Stopped" : sides.length === 1 && asked === side ? "● Your turn" : `${name}’s turn`;
    this.setPhase(ending ? "over" : legal.length ? "asked" : "waiting", ending ? this.frame.verdict(ending) : turn);
    const tools = { hint: legal.length, "take-back": state.may_take_back, resign: asked && !resigned.includes(side) };
    this.enable({ ...(fault ? {} : tools), retell: rivalsTurn(log, side).length, "whole-log": log.length });
  }

  say(text) {
    if (!this.#state) return;
    const { asked, legal, fault, ending } = this.#state;
    const [name, sitter] = [this.frame.name(asked), this.brief.seats[asked - 1]];
    const usual = ending ? "" : legal.length ? "Your turn." : sitter.bot ? `${name} is thinking…` : `Waiting for ${name}…`;
    byId("say").textContent = fault ?? (this.handsOver && !text ? "Your move is made." : text || usual);
    clearTimeout(this.#slowBot);
    if (!sitter?.bot || fault) return;
    const why = sitter.trains ? "learns the game first, which takes some minutes" : "can take a minute to get ready";
    const slow = `${text || usual} The bot ${why} the first time.`;
    this.#slowBot = setTimeout(() => (byId("say").textContent = slow), SLOW_BOT);
  }

  setPhase(phase, words) {
    document.body.dataset.phase = phase;
    document.title = `${words} · ${this.brief.title}`;
  }

  enable(tools) {
    for (const id of ["hint", "take-back", "resign", "retell", "whole-log"]) byId(id).disabled = !tools[id];
  }
}
