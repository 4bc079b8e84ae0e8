// The map of which common diseases share documents, and the ranked pairs.

let pairRows = 10;

const MEASURES = {
  documents: {
    keys: DATA.commonest,
    title: "Commonest pairs",
    map: "The documents that each two of the commonest diseases share.",
    written: number,
    inCell: (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: value < 1000 ? 3 : 1 }),
  },
  association: {
    keys: DATA.associated,
    title: "Most associated pairs, of all diseases",
    map: "How much more often than by chance each two of the commonest diseases meet, from 0 to 1.",
    written: (value) => value.toFixed(2),
    inCell: (value) => (value < 0.005 ? "≤0" : value.toFixed(2).replace(/^0/, "")),
  },
};

function drawPairs() {
  byId("pairs").hidden = !DATA.totals.pair_count;
  const measure = byId("pair-measure").value, { keys, title, map, written } = MEASURES[measure];
  byId("map-key").textContent = map;
  drawMap(measure);
  const shown = keys.slice(0, pairRows), valueOf = (key) => DATA.pairs[key][measure];
  byId("pair-title").textContent = keys.length ? title : "No pair meets twice and more often than by chance";
  byId("pair-bars").replaceChildren(...shown.map((key) => chooser(
    key,
    { class: "plain row" },
    html("span", { class: "name" }, pairName(key)),
    bar(["found", valueOf(key) / valueOf(keys[0])]),
    html("span", { class: "number" }, written(valueOf(key))),
  )));
  byId("more-pairs").hidden = shown.length === keys.length;
}

// The lower triangle of a table, with the commonest diseases at the top and the left.
function drawMap(measure) {
  const { written, inCell } = MEASURES[measure];
  const rows = DATA.mapped.slice(1).map((rank, i) => [rank, DATA.mapped.slice(0, i + 1).map((other) => `${other}-${rank}`)]);
  const most = Math.max(1e-9, ...rows.flatMap(([, keys]) => keys.map((key) => DATA.pairs[key]?.[measure] ?? 0)));
  const label = (scope, rank) => {
    const { name } = DISEASES.get(rank);
    return html("th", { scope }, chooser(rank, { class: "plain name", title: name }, name));
  };
  const cell = (key) => {
    if (!DATA.pairs[key]) return html("span", { class: "cell" });
    const value = DATA.pairs[key][measure], strength = Math.sqrt(Math.max(value, 0) / most);
    const title = `${pairName(key)}: ${written(value)}`;
    const style = `--strength: ${100 * strength}%`;
    return chooser(key, { class: `cell${strength > 0.62 ? " strong" : ""}`, style, title, "aria-label": title }, inCell(value));
  };
  byId("map").replaceChildren(
    ...rows.map(([rank, keys]) => html("tr", {}, label("row", rank), ...keys.map((key) => html("td", {}, cell(key))))),
    html("tr", {}, html("td", {}), ...DATA.mapped.slice(0, -1).map((rank) => label("col", rank))),
  );
}
