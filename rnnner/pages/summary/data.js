// The records of `rnnner.summary.report`, as diseases, papers and pairs that refer to each other.

let HEAD;
const DISEASES = new Map(), PAPERS = new Map(), PAIRS = new Map();

const pairKey = (a, b) => `${Math.min(a.rank, b.rank)}-${Math.max(a.rank, b.rank)}`;

// A disease is counted in two ways, each a "scope": by its `own` name, and as a `family` with its subtypes.
const READERS = {
  head: (head) => (HEAD = head),
  disease(rank, concept, name, own, family, [mentions, uncertain, negated, excluded], parents, ancestors, codes) {
    const disease = { rank, concept, name, mentions, uncertain, negated, excluded, parents, ancestors, codes };
    const scope = (kind, [documents, main, years]) => ({ kind, disease, documents, main, years: years ?? own[2], papers: [] });
    Object.assign(disease, { own: scope("disease", own), family: scope("family", family), children: [], wordings: [], examples: [] });
    DISEASES.set(rank, disease);
  },
  wordings: (rank, wordings) => DISEASES.get(rank).wordings.push(...wordings),
  partnered: (rank) => (DISEASES.get(rank).isPartnered = true),
  pair: (a, b, documents, association) => PAIRS.set(`${a}-${b}`, { members: [DISEASES.get(a), DISEASES.get(b)], documents, association }),
  paper(number, id, year, pmid, doi, title, found, main) {
    const mentions = new Map(found.map(([rank, count]) => [DISEASES.get(rank), count]));
    PAPERS.set(number, { number, id, year, pmid, doi, title, mentions, main: DISEASES.get(main), examples: new Map() });
  },
  example(number, rank, sentence, before, mention, after, standing) {
    const example = { paper: PAPERS.get(number), sentence, before, mention, after, standing };
    example.paper.examples.set(DISEASES.get(rank), example);
    DISEASES.get(rank).examples.push(example);
  },
};

function readRecords(records) {
  for (const [kind, ...fields] of records) READERS[kind](...fields);
  const listed = (ranks) => ranks.map((rank) => DISEASES.get(rank)).filter(Boolean);
  for (const disease of DISEASES.values()) {
    disease.parents = listed(disease.parents);
    disease.ancestors = new Set(listed(disease.ancestors));
    if (disease.family.documents) for (const parent of disease.parents) parent.children.push(disease);
  }
  for (const paper of PAPERS.values()) {
    const families = new Set();
    for (const disease of paper.mentions.keys()) {
      disease.own.papers.push(paper);
      for (const family of [disease, ...disease.ancestors]) families.add(family);
    }
    for (const disease of families) disease.family.papers.push(paper);
  }
}

// A large page has its records compressed.
async function unpacked(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

const hasSubtypes = (disease) => disease.children.length > 0 || disease.family.documents > disease.own.documents;
const widest = (disease) => (hasSubtypes(disease) ? disease.family : disease.own);
const covers = (scope, disease) => disease === scope.disease || (scope.kind === "family" && Boolean(disease?.ancestors.has(scope.disease)));
const areKin = (a, b) => a === b || a.ancestors.has(b) || b.ancestors.has(a);
const byFamilySize = (a, b) => b.family.documents - a.family.documents || a.rank - b.rank;
const mentioned = () => [...DISEASES.values()].filter((disease) => disease.mentions + disease.negated + disease.excluded).sort((a, b) => a.rank - b.rank);

const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
