// From tag scores, through the transitions and the lattice, to the best paths.

const ROW = 40;
const FEW_TAGS = 5; // with more, headings need turning, and the lattice's edges are a grey blur
const TAG_NUMBERS = new Map(DATA.tags.map((tag, k) => [tag, k]));
const PATH = DATA.path.map((tag) => TAG_NUMBERS.get(tag));
const STEPS = [...PATH.keys()].filter((t) => !OPENERS.has(t)); // the tokens that follow another

function scoreCell(value, scale, classes) {
  const names = Object.keys(classes).filter((name) => classes[name]);
  return html("td", { class: names.join(" "), style: `background: ${shade(value / scale)}` }, fixed(value));
}

function showScores() {
  const scale = largest(DATA.scores);
  const cell = (t, k) =>
    scoreCell(DATA.scores[t][k], scale, { best: DATA.scores[t][k] === Math.max(...DATA.scores[t]), chosen: PATH[t] === k });
  addTokenTable("scores", DATA.tags.map((tag, k) => row(tag, along((t) => cell(t, k)))));
  if (DATA.tags.length < DATA.tag_count) byId("on-tags").textContent = `Only the ${DATA.tags.length} likeliest tags are drawn.`;
}

function showTransitions() {
  const scale = largest(DATA.transitions);
  const taken = new Set(STEPS.map((t) => `${PATH[t - 1]} ${PATH[t]}`));
  const rows = DATA.transitions.map((scores, i) =>
    row(DATA.tags[i], scores.map((score, j) => scoreCell(score, scale, { chosen: taken.has(`${i} ${j}`), quiet: score === null }))));
  const upright = DATA.tags.length > FEW_TAGS;
  const heading = (tag) => html("th", { scope: "col", class: upright ? "upright" : "" }, html("span", {}, `to ${tag}`));
  byId("transitions").append(table(DATA.tags.map(heading), rows));
}

function showLattice() {
  let width = 0;
  const centres = WIDTHS.map((own) => (width += own) - own / 2);
  const x = (t) => centres[t];
  const y = (k) => (k + 0.5) * ROW;
  const edge = (t, i, j) => (i === undefined || j === undefined ? "" : `M${x(t - 1)} ${y(i)}L${x(t)} ${y(j)}`);
  const lines = (kind, edgesTo) => svg("path", { class: kind, d: STEPS.map(edgesTo).join("") });
  const legal = (t) => DATA.transitions.flatMap((scores, i) => scores.map((score, j) => (score === null ? "" : edge(t, i, j)))).join("");
  const [viterbi, ...runnersUp] = DATA.paths.map(({ tags }, rank) =>
    lines(rank ? "runner-up" : "viterbi", (t) => edge(t, TAG_NUMBERS.get(tags[t - 1]), TAG_NUMBERS.get(tags[t]))));
  const nodes = DATA.marginals.map((marginals, t) =>
    svg("g", {}, ...marginals.flatMap((p, k) => [
      svg("circle", { cx: x(t), cy: y(k), r: 0.42 * ROW, class: PATH[t] === k ? "viterbi" : "", style: `fill: ${shade(p)}` }),
      svg("text", { x: x(t), y: y(k), opacity: p < 0.005 ? 0.45 : 1 }, fixed(p)),
    ])));
  const size = { width, height: DATA.tags.length * ROW };
  const picture = svg("svg", size, DATA.tags.length <= FEW_TAGS && lines("legal", legal), ...runnersUp, viterbi, ...nodes);
  const labels = html("div", { style: `--row: ${ROW}px; display: contents` }, ...DATA.tags.map((tag) => html("div", { title: tag }, tag)));
  addTokenTable("lattice", [row(labels, [html("td", { colspan: PATH.length }, picture)])]);
}

function showPaths() {
  const cell = (tag, t) => html("td", { class: tag === DATA.path[t] ? "" : "differs" }, tag);
  const rows = DATA.paths.map(({ tags, probability }) => row(`p = ${probability.toPrecision(3)}`, along((t) => cell(tags[t], t))));
  addTokenTable("paths", rows);
}

showScores();
showTransitions();
showLattice();
showPaths();
