// The text, and what the network is told about each token.

const NGRAMS_LISTED = 6;

function showText() {
  const characters = [...DATA.text]; // offsets count code points
  let done = 0;
  for (const { start, end, text, type, score } of DATA.mentions) {
    const label = html("small", {}, `${type} ${fixed(score)}`);
    byId("text").append(characters.slice(done, start).join(""), html("mark", {}, text, label));
    done = end;
  }
  byId("text").append(characters.slice(done).join(""));
  const [encoder, features] = DATA.model.split(" ");
  const network = encoder === "nn" ? "A window network" : `A bidirectional ${encoder.toUpperCase()}`;
  const reads = { we: "words", ce: "characters", "we+ce": "words and characters" }[features];
  const found = DATA.mentions.length ? "A mention's number is its probability." : "It found no mention.";
  byId("about").textContent = `${network} of ${DATA.unit_count} units, reading ${reads}, under a CRF with ${DATA.tag_count} tags. ${found}`;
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
showTokens();
if (DATA.ngrams) addTokenTable("ngrams", [row(`wins, of ${DATA.ngrams[0].length} filters`, along(winners))]);
else byId("ngrams").remove();
