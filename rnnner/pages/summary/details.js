// The panel that shows one disease or one pair.

const BROWSERS = [
  [/^MESH:([CD]\d+)$/, "MeSH", "https://meshb.nlm.nih.gov/record/ui?ui="],
  [/^MONDO:(\d+)$/, "Mondo", "https://monarchinitiative.org/MONDO:"],
  [/^OMIM:(\d+)$/, "OMIM", "https://omim.org/entry/"],
  [/^HP:(\d+)$/, "HPO", "https://hpo.jax.org/browse/term/HP:"],
];

function conceptLink({ concept }) {
  for (const [pattern, site, address] of BROWSERS) {
    const match = pattern.exec(concept);
    if (match) return html("a", { href: address + match[1], target: "_blank", rel: "noreferrer", title: `Open in ${site}` }, concept);
  }
  return html("span", { class: "quiet" }, concept ?? "Unlinked: no concept fits this name.");
}

function sentence([, , before, mention, after, assertion]) {
  const doubt = ["negated", "uncertain"].includes(assertion) && html("span", { class: "tag" }, assertion);
  return html("p", {}, before, html("mark", {}, mention), after, doubt);
}

// One document's sentences, with its id and year.
function quotation(...examples) {
  const [id, year] = examples[0];
  return html("blockquote", {}, ...examples.map(sentence), html("cite", {}, `Document ${id}${year ? `, ${year}` : ""}`));
}

// Two mentions in one sentence are shown in one.
function pairQuotation(examples) {
  const [first, second] = [...examples].sort((a, b) => a[2].length - b[2].length);
  const whole = (example) => example.slice(2, 5).join("");
  const node = quotation(...examples);
  if (whole(first) !== whole(second)) return node;
  const between = second[2].slice(first[2].length + first[3].length);
  const rest = second[2].length > first[2].length ? [between, html("mark", {}, second[3]), second[4]] : [first[4]];
  node.firstChild.remove();
  node.firstChild.replaceWith(html("p", {}, first[2], html("mark", {}, first[3]), ...rest));
  return node;
}

const part = (title, nodes) => (nodes.length ? html("div", { class: "part" }, html("h3", {}, title), ...nodes) : "");

const countedRow = (key, name, count) =>
  chooser(key, { class: "plain row", title: name }, html("span", { class: "name" }, name), html("span", { class: "number" }, number(count)));

function diseaseDetails(disease) {
  const facts = [`${plural(disease.mentions, "mention")} in ${plural(disease.documents, "document")} (${percent(disease.documents / DATA.totals.documents)}).`];
  if (disease.uncertain) facts.push(`Only uncertain in ${number(disease.uncertain)} of them.`);
  if (disease.negated) facts.push(`Only negated in ${number(disease.negated)} more.`);
  const head = [html("h2", {}, disease.name), html("p", {}, conceptLink(disease)), html("p", {}, facts.join(" "))];
  if (!disease.wordings) return [...head, html("p", { class: "quiet" }, "This page had no room for the details of rarer diseases.")];
  const wordings = disease.wordings.map(([text, count]) => html("span", {}, html("bdi", {}, text), " ", html("span", { class: "quiet" }, number(count))));
  const partners = disease.partners.map((key) => countedRow(key, membersOf(key).find((other) => other !== disease).name, DATA.pairs[key].documents));
  return [
    ...head,
    part("Written as", [html("div", { class: "wordings" }, ...wordings)]),
    part("Examples", disease.examples.map((example) => quotation(example))),
    part("Most often with", partners),
  ];
}

function pairDetails(key) {
  const pair = DATA.pairs[key];
  const facts = `Together in ${plural(pair.documents, "document")}, ${number(pair.lift)} times as many as chance would give. Association ${pair.association.toFixed(2)}.`;
  return [
    html("h2", {}, pairName(key)),
    html("p", {}, ...membersOf(key).map(conceptLink)),
    html("p", {}, facts),
    part("Documents of each", membersOf(key).map((disease) => countedRow(disease.rank, disease.name, disease.documents))),
    part("Examples", pair.examples.map(pairQuotation)),
  ];
}

function showDetails(key) {
  selected = String(key);
  byId("details").replaceChildren(...(selected in DATA.pairs ? pairDetails(selected) : diseaseDetails(DISEASES.get(Number(key)))));
  byId("panel").scrollTop = 0;
  for (const button of document.querySelectorAll("[data-key]")) button.setAttribute("aria-current", button.dataset.key === selected);
}
