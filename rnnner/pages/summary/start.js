function select(key) {
  const focused = document.activeElement;
  showDetails(key);
  byId("panel").classList.add("open");
  drawTrends();
  if (!focused.isConnected) byId("panel").focus({ preventScroll: true });
}

function drawHeader() {
  const { totals, sources, moreSources } = DATA;
  byId("title").textContent = document.title = `Diseases in ${plural(totals.documents, "document")}`;
  byId("sources").textContent = sources.join(", ") + (moreSources ? ` and ${number(moreSources)} more` : "");
  const facts = [
    ["Documents with a disease", number(totals.documents_with_disease)],
    ["Diseases", number(totals.concept_count)],
    ["Unlinked names", number(totals.unlinked_count)],
    ["Pairs", number(totals.pair_count)],
  ];
  if (YEARS.length) facts.push(["Years", [...new Set([YEARS[0], YEARS.at(-1)])].join("–")]);
  byId("totals").append(...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
  byId("notes").append(...DATA.notes.map((note) => html("p", {}, note)));
}

const closePanel = () => byId("panel").classList.remove("open");

byId("search").oninput = () => { diseaseRows = FIRST_ROWS; drawDiseases(); };
byId("search").onkeydown = (event) => { if (event.key === "Enter") byId("bars").firstChild?.click(); };
byId("more").onclick = () => { diseaseRows += MORE_ROWS; drawDiseases(); };
byId("more-pairs").onclick = () => { pairRows += MORE_ROWS; drawPairs(); };
byId("trend-measure").onchange = window.onresize = drawTrends;
byId("pair-measure").onchange = drawPairs;
byId("close").onclick = closePanel;
document.onkeydown = (event) => { if (event.key === "Escape") closePanel(); };

// The shares of a year with few documents are noise.
if (YEARS.some((year) => DATA.years[year] < 20)) byId("trend-measure").value = "count";

drawHeader();
byId("panel").hidden = !DATA.diseases.length;
if (DATA.diseases.length) showDetails(DATA.diseases[0].rank);
drawDiseases();
drawTrends();
drawPairs();
