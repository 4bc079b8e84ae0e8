// A span is {start, end}. Offsets count code points, as in Python. JavaScript strings and the DOM
// count UTF-16 units, which differ after an emoji, so text is only ever cut as an array, `chars`.

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

const characters = (text) => Array.from(text);
const textOf = (chars, span) => chars.slice(span.start, span.end).join("");
const piecesOf = (span) => (span.fragments ?? [[span.start, span.end]]).map(([start, end]) => ({ start, end }));
const overlap = (a, b) => piecesOf(a).some((p) => piecesOf(b).some((q) => p.start < q.end && q.start < p.end));
const bySpan = (a, b) => a.start - b.start || a.end - b.end;
const sameSpan = (a, b) => bySpan(a, b) === 0;
const between = (a, b) => ({ start: Math.min(a, b), end: Math.max(a, b) });
const isWordCharacter = (character = "") => WORD_CHARACTER.test(character);
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

// Without the white space at its ends, or null if nothing is left.
function trimmed(chars, { start, end }) {
  while (start < end && /\s/.test(chars[start])) start++;
  while (start < end && /\s/.test(chars[end - 1])) end--;
  return start < end ? { start, end } : null;
}

// The run of letters and digits that touches `offset`, or else the one character there.
function wordAt(chars, offset) {
  let [start, end] = [offset, offset];
  while (isWordCharacter(chars[start - 1])) start--;
  while (isWordCharacter(chars[end])) end++;
  return { start, end: start < end ? end : Math.min(end + 1, chars.length) };
}

// The nearest offset past `offset`, going by `step`, where a span's `edge` may stand; or null.
function nextEdge(chars, offset, step, edge, byCharacter = false) {
  for (let at = offset + step; at >= 0 && at <= chars.length; at += step) {
    const [inside, outside] = edge === "start" ? [chars[at], chars[at - 1]] : [chars[at - 1], chars[at]];
    if (byCharacter ? inside?.trim() : isWordCharacter(inside) && !isWordCharacter(outside)) return at;
  }
  return null;
}

// `matches` are in order, and shaped as `matchAll` gives them.
function spansOf(text, matches) {
  let [units, start] = [0, 0];
  return Array.from(matches, (match) => {
    start += characters(text.slice(units, match.index)).length;
    units = match.index;
    return { start, end: start + characters(match[0]).length };
  });
}
