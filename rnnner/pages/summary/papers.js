// The papers of a choice: their list, their links and their download.

const FIRST_PAPERS = 5;

const isAbout = (paper, scopes) => scopes.some((scope) => covers(scope, paper.main));

// Those that are about it come first, then the newest.
function papersOf(scopes) {
  const second = new Set(scopes.at(-1).papers);
  const papers = scopes[0].papers.filter((paper) => second.has(paper));
  return papers.sort((a, b) => isAbout(b, scopes) - isAbout(a, scopes) || b.year - a.year || a.number - b.number);
}

const outside = (href, text) => html("a", { href, target: "_blank", rel: "noreferrer" }, text);

function citation({ id, year, pmid, doi }) {
  const parts = [
    year && String(year),
    id !== pmid && id !== doi && `Document ${id}`,
    /^\d+$/.test(pmid) && outside(`https://pubmed.ncbi.nlm.nih.gov/${pmid}/`, `PMID ${pmid}`),
    doi && (/^10\./.test(doi) ? outside(`https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`, doi) : doi),
  ];
  return html("cite", {}, ...parts.filter(Boolean).flatMap((part) => [" · ", part]).slice(1));
}

function paperList(scopes, papers, documents) {
  const item = (paper) => html("li", {}, html("bdi", {}, paper.title), isAbout(paper, scopes) && tag("main"), citation(paper));
  const list = html("ol", { id: "papers" }, ...papers.slice(0, FIRST_PAPERS).map(item));
  const showAll = () => {
    for (const paper of papers.slice(FIRST_PAPERS)) list.append(item(paper));
    all.remove();
    Object.assign(list.children[FIRST_PAPERS], { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const all = html("button", { id: "all-papers", onclick: showAll }, `Show all ${number(papers.length)}`);
  const isWhole = papers.length === documents;
  const of = documents === null ? "them, and there may be more" : `the ${number(documents)}`;
  const gap = `This page had room for only ${number(papers.length)} of ${of}. rnnner summary --papers lists them all.`;
  const save = html("button", { id: "download", onclick: () => download(scopes, papers, isWhole) }, "Download CSV");
  return [
    html("div", { class: "heading" }, html("h3", {}, isWhole ? plural(documents, "paper") : "Papers"), papers.length > 0 && save),
    !isWhole && html("p", { class: "gap" }, gap),
    list,
    papers.length > FIRST_PAPERS && all,
  ];
}

// A leading ' keeps a spreadsheet from running a title as a formula.
function csvCell(value) {
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function download(scopes, papers, isWhole) {
  const rows = papers.map((paper) => {
    const found = [...paper.mentions].filter(([disease]) => scopes.some((scope) => covers(scope, disease)));
    const listed = (field) => found.map(([disease]) => disease[field]).join("; ");
    const mentions = found.reduce((sum, [, count]) => sum + count, 0);
    return [paper.id, paper.title, paper.year, paper.pmid, paper.doi, listed("name"), listed("concept"), mentions, paper.main?.name];
  });
  const header = ["id", "title", "year", "pmid", "doi", "diseases", "concepts", "mentions", "main_disease"];
  const text = [header, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  const name = nameOf(scopes).replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80).toLowerCase();
  html("a", { href, download: `${name}-${isWhole ? "" : "some-"}papers.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
