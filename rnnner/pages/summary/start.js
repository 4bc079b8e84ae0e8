function show(scopes) {
  choice = scopes;
  drawDetails();
  drawTrends();
  byId("panel").scrollTop = 0;
  const key = addressOf(choice);
  for (const button of document.querySelectorAll("[data-key]")) button.setAttribute("aria-current", button.dataset.key === key);
}

// With nothing in the address, the largest family is shown, or else the commonest disease.
function followAddress() {
  const wanted = choiceInAddress(), first = roots.length ? widest(roots[0]) : mentioned()[0]?.own;
  const scopes = wanted.length ? wanted : [first].filter(Boolean);
  if (!choice.length || addressOf(scopes) !== addressOf(choice)) show(scopes);
  byId("panel").classList.toggle("open", wanted.length > 0);
}

function drawHeader() {
  const { totals, sources, moreSources, hasAll } = HEAD, years = allYears();
  byId("title").textContent = document.title = `Diseases in ${plural(totals.documents, "document")}`;
  byId("sources").textContent = sources.join(", ") + (moreSources ? ` and ${number(moreSources)} more` : "");
  const facts = [
    ["Documents with a disease", number(totals.documents_with_disease)],
    ["Diseases", number(totals.concept_count)],
    ["Unlinked names", number(totals.unlinked_count)],
  ];
  if (years.length) facts.push(["Years", [...new Set([years[0], years.at(-1)])].join("–")]);
  byId("totals").append(...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
  const gaps = [
    !hasAll.diseases && `${number(mentioned().length)} of ${number(totals.concept_count + totals.unlinked_count)} diseases`,
    !hasAll.papers && `${number(PAPERS.size)} of the papers`,
  ].filter(Boolean);
  const gap = gaps.length ? [`To stay small, this page lists ${gaps.join(" and ")}. Its counts are of all documents.`] : [];
  byId("notes").append(...[...HEAD.notes, ...gap].map((note) => html("p", {}, note)));
}

// The button may go, so the focus moves to the first new row.
function lengthen(list, draw) {
  const shown = byId(list).children.length;
  draw();
  byId(list).children[shown].focus({ preventScroll: true });
}

function listen() {
  byId("search").oninput = () => { diseaseRows = FIRST_ROWS; drawDiseases(); };
  byId("search").onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    byId(byId("families").hidden ? "bars" : "tree").firstChild?.[event.key === "Enter" ? "click" : "focus"]();
  };
  byId("more").onclick = () => { diseaseRows += MORE_ROWS; lengthen("bars", drawDiseases); };
  byId("more-pairs").onclick = () => { pairRows += MORE_ROWS; lengthen("pair-bars", drawPairs); };
  byId("trend-measure").onchange = () => show(choice);
  byId("pair-measure").onchange = drawPairs;
  byId("tree").onkeydown = moveInTree;
  byId("close").onclick = leavePanel;
  byId("skip").onclick = () => { byId("panel").classList.add("open"); byId("panel").focus(); };
  document.onkeydown = (event) => (event.key === "Escape" && event.target !== byId("search") ? leavePanel() : moveInList(event));
  document.addEventListener("focusin", ({ target }) => {
    const list = target.closest?.("[data-arrows]");
    if (list) makeTabStop(list, target);
  });
  window.onhashchange = followAddress;
}

function start(records) {
  readRecords(records);
  findRoots();
  // The shares of a year with few documents are noise.
  byId("trend-measure").value = HEAD.isPartial || allYears().some((year) => HEAD.years[year] < 20) ? "count" : "share";
  byId("trend-measure").hidden = HEAD.isPartial;
  drawHeader();
  followAddress();
  if (location.hash && choice[0]?.kind === "family") reveal(choice[0].disease);
  drawTree();
  drawDiseases();
  drawPairs();
  listen();
}

if (Array.isArray(DATA)) start(DATA);
else unpacked(DATA).then(start, () => (byId("sources").textContent = "This page needs a browser from 2023 or later."));
