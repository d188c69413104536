// What the sides and the bots are called.

const SIDE_COLOURS = ["Blue", "Orange", "Green", "Pink", "Yellow", "Sky", "Purple", "Black"];
const SIDES_IN_TEXT = /\bsides (\d(?:, \d)*,? and \d)\b|\bside (\d)\b/gi;
const TEXT_DIRECTIONS = /[\u202a-\u202e\u2066-\u2069]/g; // in a name, they would turn round the sentence that follows it

// No two are the same.
function namesOf(seats) {
  const bots = seats.filter((seat) => seat.bot).length;
  const plain = (seat, at) => (!seat.bot ? SIDE_COLOURS[at] : bots > 1 ? `${SIDE_COLOURS[at]} bot` : "Bot");
  const names = seats.map((seat, at) => seat.name.replace(TEXT_DIRECTIONS, "") || plain(seat, at));
  return names.map((name, at) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${SIDE_COLOURS[at]})`));
}

function withNames(text, names) {
  return text.replace(SIDES_IN_TEXT, (whole, several, one) => {
    const named = (several ?? one).match(/\d/g).map((side) => names[side - 1]);
    return named.includes(undefined) ? whole : inWords(named);
  });
}

function inWords(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
