// A scene's notes. Those of a game that draws nothing are its view, as "key: value".

const PYTHON = /"[^"]*"|'([^']*)'|(\d+)(?=:)|,\)|[()]|\b(?:True|False|None)\b/g;
const JSON_FOR = { "(": "[", ")": "]", ",)": "]", True: "true", False: "false", None: "null" };

function asJson(whole, quoted, key) {
  return JSON_FOR[whole] ?? (whole.startsWith('"') ? whole : JSON.stringify(quoted ?? key));
}

// A note with no words in it is taken for a line of a picture, such as a board in letters.
function isDrawn(note) {
  return /\n| {2}/.test(note) || !/\p{L}{2}[,:]? \S|^\p{L}+: /u.test(note);
}

function notesOf(notes, before, worded) {
  const runs = [];
  for (const note of notes) {
    if (isDrawn(note) && runs.length && isDrawn(runs.at(-1)[0])) runs.at(-1).push(note);
    else runs.push([note]);
  }
  const picture = (lines) => html("li", { class: "drawn" }, html("pre", {}, lines.join("\n")));
  return runs.map((run) => (isDrawn(run[0]) ? picture(run) : noteOf(run[0], !before.includes(run[0]), worded)));
}

function noteOf(note, isFresh, worded) {
  const fresh = isFresh ? " fresh" : "";
  const [, key, value] = note.match(/^((?:side \d, )?[\p{L}\p{N}_]+): (.*)$/u) ?? [];
  if (!key) return html("li", { class: `said${fresh}` }, worded(note));
  const texts = linesOfValue(value);
  const size = texts.length > 3 || texts.some((text) => text.length > 24) ? "long" : "";
  const lines = texts.map((text) => html("b", { class: size }, worded(text)));
  return html("li", { class: `fact${fresh}` }, html("span", {}, worded(inPlainWords(key))), ...lines);
}

function linesOfValue(text) {
  let value;
  try {
    value = JSON.parse(text.replace(PYTHON, asJson));
  } catch {
    return [text];
  }
  if (typeof value === "number" || typeof value === "string") return [text];
  const isNested = (item) => item && typeof item === "object";
  const parts = (item, depth) =>
    Object.entries(item).map(([key, part]) => `${Array.isArray(item) ? "" : `${inPlainWords(key)}: `}${flat(part, depth)}`);
  const flat = (item, depth) => {
    if (!isNested(item)) return item === true ? "yes" : item === false ? "no" : String(item ?? "none");
    const inner = parts(item, depth + 1).join(", ") || "none";
    return depth ? `(${inner})` : inner;
  };
  const isTall = isNested(value) && Object.values(value).some((part) => isNested(part) || !Array.isArray(value));
  return isTall ? parts(value, 0) : [flat(value, 0)];
}
