// The panel that shows one disease, one family or one pair.

const PARTNERS = 8, SUBTYPES = 6, WORDINGS = 12, EXAMPLES = 3;
const BROWSERS = [
  [/^MESH:([CD]\d+)$/, "https://meshb.nlm.nih.gov/record/ui?ui="],
  [/^MONDO:(\d+)$/, "https://monarchinitiative.org/MONDO:"],
  [/^OMIM:(\d+)$/, "https://omim.org/entry/"],
  [/^HP:(\d+)$/, "https://hpo.jax.org/browse/term/HP:"],
];

function conceptLink({ concept }) {
  const [pattern, address] = BROWSERS.find(([pattern]) => pattern.test(concept)) ?? [];
  if (pattern) return outside(address + pattern.exec(concept)[1], concept);
  return html("span", { class: "quiet" }, concept ?? "Unlinked: no concept fits this name.");
}

const isCounted = (example) => ["affirmed", "uncertain"].includes(example.standing);

function sentence({ before, mention, after, standing }) {
  return html("p", {}, before, html("mark", {}, mention), after, standing !== "affirmed" && tag(standing));
}

const quotation = (paper, ...sentences) => html("blockquote", {}, ...sentences, citation(paper));

// Two mentions in one sentence are shown in one.
function pairQuotation(examples) {
  const [a, b] = [...examples].sort((x, y) => x.sentence - y.sentence || x.before.length - y.before.length);
  const whole = ({ before, mention, after }) => before + mention + after;
  if (whole(a) !== whole(b)) return quotation(a.paper, sentence(a), sentence(b));
  const end = a.before.length + a.mention.length;
  const rest = b.before.length >= end ? [b.before.slice(end), html("mark", {}, b.mention), b.after] : [a.after];
  return quotation(a.paper, html("p", {}, a.before, html("mark", {}, a.mention), ...rest));
}

const part = (title, nodes) => nodes.length > 0 && html("div", { class: "part" }, title && html("h3", {}, title), ...nodes);
const noRoom = (what) => [html("p", { class: "gap" }, `This page had no room for ${what}`)];

function countedRows(rows) {
  const list = html("div", { "data-arrows": "" });
  fill(list, rows.map(([scopes, name, count]) =>
    chooser(scopes, { class: "plain row", title: name }, html("span", { class: "name" }, name), html("span", { class: "number" }, number(count)))));
  return rows.length ? [list] : [];
}

const exampleIn = (paper, scope) => [...paper.examples].find(([disease, example]) => covers(scope, disease) && isCounted(example))?.[1];

function examplesOf(scope, papers) {
  const counted = papers.map((paper) => exampleIn(paper, scope)).filter(Boolean).slice(0, EXAMPLES);
  const apart = ["negated", "excluded"].map((kind) => scope === scope.disease.own && scope.disease.examples.find(({ standing }) => standing === kind));
  const examples = [...counted, ...apart].filter(Boolean).map((example) => quotation(example.paper, sentence(example)));
  return examples.length || HEAD.isPartial ? examples : noRoom("examples of it.");
}

function partnerRows(scope) {
  const partners = scope.disease.concept ? partnersOf(scope) : [];
  if (!partners) return noRoom("its partners. rnnner summary --pairs lists every pair.");
  return countedRows(partners.slice(0, PARTNERS).map(([other, count]) => [[scope, other.own], other.name, count]));
}

function wordingsOf({ wordings }) {
  const chip = ([text, count]) => html("span", {}, html("bdi", {}, text), " ", html("span", { class: "quiet" }, number(count)));
  const onclick = () => chips.replaceChildren(...wordings.map(chip));
  const more = wordings.length > WORDINGS && html("button", { class: "plain link", onclick }, `${number(wordings.length - WORDINGS)} more`);
  const chips = html("div", { class: "wordings" }, ...wordings.slice(0, WORDINGS).map(chip), more);
  return wordings.length ? [chips] : noRoom("its wordings.");
}

function factsOf(scope) {
  const { disease, documents, main } = scope, share = HEAD.isPartial ? "" : ` (${percent(documents / HEAD.totals.documents)})`;
  const facts = [`${scope.kind === "family" ? "Mentioned, with its subtypes," : plural(disease.mentions, "mention")} in ${plural(documents, "document")}${share}.`];
  if (disease.concept && documents) facts.push(`It is the main disease of ${number(main)}.`);
  if (scope.kind === "family") return facts.join(" ");
  if (disease.uncertain) facts.push(`Only uncertain in ${number(disease.uncertain)}.`);
  if (disease.negated) facts.push(`Only negated in ${number(disease.negated)} more.`);
  if (disease.excluded) facts.push(`An exclusion criterion in ${number(disease.excluded)} more.`);
  return facts.join(" ");
}

function scopeDetails(scope) {
  const { disease } = scope, papers = papersOf([scope]), isNamed = disease.mentions + disease.negated + disease.excluded > 0;
  const parents = disease.parents.flatMap((parent) => [" · ", chooser([widest(parent)], { class: "plain link" }, parent.name)]).slice(1);
  const codes = Object.entries(disease.codes).filter(([, own]) => own.length).map(([kind, own]) => `${kind} ${own.join(", ")}`);
  const views = [[disease.family, "With subtypes"], [disease.own, "Itself only"]].map(([view, label]) => chooser([view], {}, `${label}: ${number(view.documents)}`));
  const subtypes = scope.kind === "family" ? [...disease.children].sort(byFamilySize).slice(0, SUBTYPES) : [];
  return [
    html("h2", {}, disease.name),
    html("p", {}, conceptLink(disease), codes.length > 0 && html("span", { class: "quiet" }, ` · ${codes.join(" · ")}`)),
    parents.length > 0 && html("p", { class: "quiet" }, "Under ", ...parents),
    hasSubtypes(disease) && isNamed && html("div", { class: "switch" }, ...views),
    html("p", { id: "facts" }, factsOf(scope)),
    hasTrends() && scope.documents > 0 && trendChart(disease.name, scope.years),
    scope.documents > 0 && part("", paperList([scope], papers, scope.documents)),
    part("Largest subtypes", countedRows(subtypes.map((child) => [[widest(child)], child.name, child.family.documents]))),
    part("Examples", examplesOf(scope, papers)),
    part("Most often with", partnerRows(scope)),
    isNamed && part("Written as", wordingsOf(disease)),
  ];
}

function pairDetails(scopes) {
  const [a, b] = scopes, papers = papersOf(scopes);
  const counted = scopes.every(({ kind }) => kind === "disease") && PAIRS.get(pairKey(a.disease, b.disease))?.documents;
  const documents = scopes.some((scope) => scope.papers.length === scope.documents) ? papers.length : counted || null;
  const lift = Number(((documents * HEAD.totals.documents) / (a.documents * b.documents)).toFixed(2));
  const isTelling = documents > 1 && !HEAD.isPartial && HEAD.totals.documents >= LEAST_FOR_PAIRS;
  const chance = isTelling ? `, ${number(lift)} times as many as chance would give. Association ${associationOf(documents, a.documents, b.documents).toFixed(2)}` : "";
  const quoted = papers.map((paper) => scopes.map((scope) => exampleIn(paper, scope))).filter((both) => both.every(Boolean));
  quoted.sort((x, y) => (y[0].sentence === y[1].sentence) - (x[0].sentence === x[1].sentence));
  const label = (scope) => scope.disease.name + (scope.kind === "family" ? ", with subtypes" : "");
  return [
    html("h2", {}, nameOf(scopes)),
    documents !== null && html("p", { id: "facts" }, `Together in ${plural(documents, "document")}${chance}.`),
    part("Documents of each", countedRows(scopes.map((scope) => [[scope], label(scope), scope.documents]))),
    part("", paperList(scopes, papers, documents)),
    part("Examples", quoted.length || !documents || HEAD.isPartial ? quoted.slice(0, 2).map(pairQuotation) : noRoom("examples of this pair.")),
  ];
}

function drawDetails() {
  byId("panel").hidden = byId("skip").hidden = !choice.length;
  if (choice.length) byId("details").replaceChildren(...(choice[1] ? pairDetails(choice) : scopeDetails(choice[0])).filter(Boolean));
}
