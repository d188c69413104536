// What Partial Turn's surface says, and what it reads from the log.

const POINT_NAMES = { move: "step", left: "quarter turn", right: "quarter turn", uturn: "half turn", fire: "shot", shield: "shield" };
const COMPASS_NAMES = { n: "north", e: "east", s: "south", w: "west" };
const CARDS_IN_TEXT = /\b(?:(?:move|left|right)\d|uturn|fire|shield)\b/g;
const MARKER_IN_TEXT = /(?:raises a|shoots the) $/; // a shield after these words is the thing, not the card

function howMany(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

// The game's own sentences, in the words that are on the cards and in the rulebook.
function inTankWords(text) {
  const plain = text.replace(/, worth \d (steps?|quarter turns?)/, "").replace(/\bunit/g, "tank");
  return plain.replace(CARDS_IN_TEXT, (name, at) => (MARKER_IN_TEXT.test(plain.slice(0, at)) ? name : tankCard(name).title));
}

function cardsPlayedIn(entries) {
  return entries.flatMap(({ side, text }, at) => {
    const name = text.match(/plays (?:a )?([\w-]+)/)?.[1].replace("U-turn", "uturn");
    const isUnused = /leaves its [\w-]+ card unused/.test(entries[at + 1]?.text);
    return name ? [{ ...tankCard(name), side, isUnused }] : [];
  });
}

// Only a side's own draws are told by name.
function cardsDrawnIn(entry) {
  return entry?.text.match(/draws [^.]*/)?.[0].match(CARDS_IN_TEXT) ?? [];
}

function bonusIn({ text }) {
  const drawn = text.match(/draws (.*) as a bonus/)?.[1] ?? "";
  return drawn.match(CARDS_IN_TEXT)?.length ?? (parseInt(drawn) || 0);
}

function pointsLeft({ card, points }) {
  return howMany(points, POINT_NAMES[tankCard(card).suit]);
}

// The latest shots, in a sentence.
function shotsInWords(seat, entries) {
  const shots = entries.filter(({ strikes }) => strikes.length);
  const isStopped = ({ text }) => text.includes("shoots the shield off");
  const suffered = shots.filter(({ went }) => went.some(({ side }) => side === seat.side));
  const lost = suffered.filter((shot) => !isStopped(shot));
  if (lost.length) return `${seat.name(lost[0].side)} hit ${lost.length > 1 ? `${lost.length} of your tanks` : "your tank"}!`;
  if (suffered.length) return `${seat.name(suffered[0].side)} shot away your ${suffered.length > 1 ? "shields" : "shield"}!`;
  if (shots.at(-1)?.side !== seat.side) return "";
  if (isStopped(shots.at(-1))) return "Its shield is gone! Another shot would destroy it.";
  const bonus = bonusIn(shots.at(-1));
  return bonus ? `Hit! You draw ${howMany(bonus, "bonus card")}.` : "Hit!";
}

function whyNotEnd({ state, seat }) {
  if (!state.legal.length) return state.ending ? "The game is over" : "Not your turn";
  const fewest = seat.brief.rules.turn.min_cards;
  return state.legal.includes("end") ? "" : fewest === 1 ? "Play a card first" : `Play ${fewest} cards first`;
}

function tankName(tank) {
  return tank.shield ? "shielded tank" : "tank";
}

function tankInWords({ map, seat }, cell) {
  const [tank, target] = [map.view.units[cell], map.targetOf(cell)];
  const whose = (side) => (side === seat.side ? "your" : `${seat.name(side)}’s`);
  const which = `${capitalised(whose(tank.owner))} ${tankName(tank)}`;
  if (!tank.may_fire) return `${which} has just come back, and cannot shoot this turn.`;
  const aim = target ? `${whose(map.ownerOf(target))} ${map.view.units[target] ? tankName(map.view.units[target]) : "flag"}` : "no enemy";
  return `${which} has ${aim} in its line of fire.`;
}

function cardAdvice({ card, offers, choice, state, mayReinforce }) {
  const { view, legal } = state;
  if (!card.mayUse) return legal.length ? "You can play no more cards this turn." : "Only looking: it is not your turn.";
  if (choice.goal) return "Which tank should drive there? Tap it.";
  const loss = card.lead.length && view.points && !choice.isAside ? ` You would lose the ${pointsLeft(view)} that you have not used.` : "";
  const back = "tap your base to bring a tank back";
  const none = { fire: "no enemy is in your line of fire", shield: "no tank of yours needs a shield" }[card.suit]
    ?? "no tank has room to drive";
  const isShielded = offers.length && offers.every(({ cell }) => view.units[cell]?.shield);
  const advice = {
    move: "tap where a tank should drive",
    turn: offers.some(({ tank }) => tank === choice.tank) ? "tap the way that it should face" : "tap the tank to turn",
    shield: "tap the tank to shield from one shot",
    fire: `tap the target to shoot ${isShielded ? "its shield away" : "it"}${mayReinforce ? `, or ${back}` : ""}`,
  }[offers[0]?.kind] ?? (mayReinforce ? back : `${none}. Keep it, or throw it away`);
  if (card.lead.length) return `${card.title}: ${advice}.${loss}`;
  const next = view.cards_left && view.hand.length ? "tap another card" : "end your turn";
  const isOfUse = offers.length || mayReinforce;
  return isOfUse ? `${pointsLeft(view)} to use. ${capitalised(advice)}, or ${next}.` : `${capitalised(none)}, so ${next}.`;
}

// One line that tells the player what to do now. With none, the page says who is being waited for.
function tankAdvice(surface) {
  const { state, choice, card, seat, traced } = surface;
  if (choice.note) return choice.note;
  const last = card ? "bring it back" : "put it down";
  if (choice.stand) return `Drag your tank or tap a green cell. Tap the tank to turn it. Then ${last}.`;
  if (card && (!choice.tank || state.view.units[choice.tank].owner === seat.side)) return cardAdvice(surface);
  const mayPlay = state.legal.some((action) => action.startsWith("play"));
  if (choice.tank) return tankInWords(surface, choice.tank) + (mayPlay && !card ? " Tap a card to play." : "");
  if (state.view.out.includes(seat.side)) return "You are out, but you can watch the rest.";
  if (!state.legal.length) return "";
  const advice = !mayPlay ? "Now end your turn."
    : state.view.card ? `Tap another card${whyNotEnd(surface) ? "" : ", or end your turn"}.`
    : "Your turn. Tap a card to see what it can do.";
  return `${shotsInWords(seat, traced)} ${advice}`.trim();
}

function cellInWords({ map, seat, choice }, cell) {
  const [tank, owner] = [map.view.units[cell], map.ownerOf(cell)];
  const ground = Number(map.signOf(cell)) ? "wall" : seat.brief.board.legend[map.signOf(cell)].name;
  const whose = owner === seat.side ? "your" : `${seat.name(owner)}’s`;
  if (choice.stand?.cell === cell) return `your new tank, facing ${COMPASS_NAMES[choice.stand.facing]}`;
  return tank ? `${whose} ${tankName(tank)}, facing ${COMPASS_NAMES[tank.facing]}, on ${ground}` : owner ? `${whose} flag` : ground;
}
