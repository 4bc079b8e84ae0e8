// The text, and what the network is told about each token.

const NGRAMS_LISTED = 6;

const LETTERS = { B: "begins a mention", I: "is inside one", E: "ends one", S: "is a mention of a single token", O: "is outside any mention" };

const leading = (start, end) => ({ role: "button", tabindex: 0, title: "Go to its columns", "data-start": start, "data-end": end });

function showText() {
  let done = 0;
  for (const { start, end, text, type, score } of DATA.mentions) {
    const label = html("small", {}, score == null ? type : `${type} ${fixed(score)}`);
    byId("text").append(CHARACTERS.slice(done, start).join(""), html("mark", leading(start, end), text, label));
    done = end;
  }
  byId("text").append(CHARACTERS.slice(done).join(""));
  const [encoder, features] = DATA.model.split(" ");
  const network = encoder === "nn" ? "A window network" : `A bidirectional ${encoder.toUpperCase()}`;
  const reads = { we: "words", ce: "characters", "we+ce": "words and characters" }[features];
  const found = DATA.mentions.length ? "A mention's number is its probability; choose a mention to go to its columns."
    : DATA.changes.length ? "Its best path had a mention, but none was kept." : "It found no mention.";
  byId("about").textContent = `${network} of ${DATA.unit_count} units, reading ${reads}, under a CRF with ${DATA.tag_count} tags. ${found}`;
}

function showLetters() {
  const used = Object.entries(LETTERS).filter(([letter]) => DATA.letters.includes(letter));
  for (const id of ["letters", "letters-again"])
    byId(id).append(...used.flatMap(([letter, meaning], n) => [html("b", {}, letter), ` ${meaning}${n < used.length - 1 ? ", " : "."}`]));
}

function showChanges() {
  const line = ({ action, start, end, text, type, cause }) =>
    html("li", {}, html("a", { ...leading(start, end), dir: "auto" }, text), ` (${type}) was ${action} ${cause}.`);
  byId("changes").hidden = !DATA.changes.length;
  byId("changes").append(html("ul", {}, ...DATA.changes.map(line)));
}

function showTokens() {
  const place = (t) => html("td", { class: "quiet" }, DATA.spans[t].join("–"));
  const word = (t) => html("td", {}, DATA.words[t], DATA.unknown[t] && html("div", { class: "unknown" }, "unknown"));
  const marks = (t) => html("td", {}, ...DATA.marks[t].map((mark) => html("div", {}, mark)));
  byId("on-words").hidden = !DATA.words;
  byId("on-marks").hidden = !DATA.marks;
  addTokenTable("tokens", [row("offsets", along(place)), DATA.words && row("word", along(word)), DATA.marks && row("marks", along(marks))]);
}

function winners(t) {
  const counts = new Map();
  for (const ngram of DATA.ngrams[t]) counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  const lines = ranked.slice(0, NGRAMS_LISTED).map(([ngram, count]) =>
    html("div", { style: `background: ${shade(count / DATA.ngrams[t].length)}` }, html("code", {}, ngram), String(count)));
  const rest = ranked.slice(NGRAMS_LISTED).map((pair) => pair.join(" "));
  return html("td", {}, ...lines, rest.length && html("span", { class: "quiet", title: rest.join("\n") }, `${rest.length} more`));
}

showText();
showLetters();
showChanges();
showTokens();
if (DATA.ngrams) addTokenTable("ngrams", [row(`wins, of ${DATA.ngrams[0].length} filters`, along(winners))]);
else byId("ngrams").remove();
