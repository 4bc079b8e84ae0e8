// The ranked pairs, and the map of which common diseases share documents.

const LEAST_FOR_PAIRS = 10;  // documents; among fewer, what meets is an accident
const LEAST_MAPPED = 4;
let pairRows = 10;

const MEASURES = {
  documents: {
    ranking: "commonest",
    map: "The documents that each two of the commonest diseases share.",
    written: number,
    inCell: (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: value < 1000 ? 3 : 1 }),
  },
  association: {
    ranking: "associated",
    map: "How much more often than by chance each two of the commonest diseases meet, from 0 to 1.",
    written: (value) => value.toFixed(2),
    inCell: (value) => (value < 0.005 ? "≤0" : value.toFixed(2).replace(/^0/, "")),
  },
};

const scopesOf = (pair) => pair.members.map((disease) => disease.own);

function drawPairs() {
  byId("pairs").hidden = HEAD.totals.documents < LEAST_FOR_PAIRS || !HEAD.commonest.length;
  if (byId("pairs").hidden) return;
  byId("pair-measure").hidden = !HEAD.associated.length;
  const measure = byId("pair-measure").value, { ranking, written } = MEASURES[measure];
  const pairs = HEAD[ranking].map((ranks) => PAIRS.get(ranks.join("-")));
  fill(byId("pair-bars"), pairs.slice(0, pairRows).map((pair) => chooser(
    scopesOf(pair),
    { class: "plain row" },
    html("span", { class: "name" }, nameOf(scopesOf(pair))),
    bar(["found", pair[measure] / pairs[0][measure]]),
    html("span", { class: "number" }, written(pair[measure])),
  )));
  byId("more-pairs").hidden = pairRows >= pairs.length;
  drawMap(measure);
}

// The lower triangle of a table, with the commonest diseases at the top and the left.
function drawMap(measure) {
  const { map, written, inCell } = MEASURES[measure], all = HEAD.mapped.map((rank) => DISEASES.get(rank));
  const mapped = all.filter((a) => all.some((b) => PAIRS.get(pairKey(a, b))?.documents > 1));
  byId("mapped").hidden = mapped.length < LEAST_MAPPED;
  byId("map-key").textContent = `${map} A dot marks a disease and its own family.`;
  const most = Math.max(1e-9, ...mapped.flatMap((a) => mapped.map((b) => PAIRS.get(pairKey(a, b))?.[measure] ?? 0)));
  const label = (scope, { name }) => html("th", { scope, title: name }, html("span", { class: "name" }, name));
  const cell = (a, b) => {
    const pair = PAIRS.get(pairKey(a, b));
    if (!pair) return html("span", { class: "cell" }, areKin(a, b) && "·");
    const strength = Math.sqrt(Math.max(pair[measure], 0) / most), title = `${nameOf(scopesOf(pair))}: ${written(pair[measure])}`;
    const style = `--strength: ${100 * strength}%`;
    return chooser(scopesOf(pair), { class: `cell${strength > 0.62 ? " strong" : ""}`, style, title, "aria-label": title }, inCell(pair[measure]));
  };
  fill(byId("map"), [
    ...mapped.slice(1).map((a, i) => html("tr", {}, label("row", a), ...mapped.slice(0, i + 1).map((b) => html("td", {}, cell(a, b))))),
    html("tr", {}, html("td", {}), ...mapped.slice(0, -1).map((disease) => label("col", disease))),
  ]);
}

// The diseases that share the most documents with a scope, and how many. Null if the page cannot know.
function partnersOf(scope) {
  const shared = new Map(), { disease } = scope;
  if (scope.papers.length === scope.documents) {
    for (const paper of scope.papers) {
      for (const other of paper.mentions.keys()) {
        if (other.concept && !areKin(disease, other)) shared.set(other, (shared.get(other) ?? 0) + 1);
      }
    }
  } else if (scope === disease.own && disease.isPartnered) {
    for (const { members, documents } of PAIRS.values()) {
      if (members.includes(disease)) shared.set(members.find((other) => other !== disease), documents);
    }
  } else return null;
  return [...shared].sort(([a, x], [b, y]) => y - x || a.rank - b.rank);
}

// As `association` in counting.py.
function associationOf(shared, first, second) {
  const total = HEAD.totals.documents;
  return shared === total ? 0 : (Math.log((shared * total) / (first * second)) / Math.log(total / shared)) * (shared / (shared + 3));
}
