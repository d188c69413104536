// A scene's notes. Those of a game that draws nothing are its view, as "key: value".

function noteOf(note, isFresh, worded) {
  const fresh = isFresh ? " fresh" : "";
  if (/\n| {2}/.test(note)) return html("li", { class: `drawn${fresh}` }, note);
  const [, key, value] = note.match(/^([\p{L}\p{N}_]+): (.*)$/u) ?? [];
  if (!key) return html("li", { class: `said${fresh}` }, worded(note));
  const lines = linesOfValue(value).map((line) => html("b", { class: line.length > 24 ? "long" : "" }, worded(line)));
  return html("li", { class: `fact${fresh}` }, html("span", {}, inPlainWords(key)), ...lines);
}

function linesOfValue(text) {
  let value;
  try {
    value = JSON.parse(text);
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
