// The bar chart of diseases, and its search.

const FIRST_ROWS = 15, MORE_ROWS = 50;
let diseaseRows = FIRST_ROWS;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const SEARCHED = DATA.diseases.map((disease) => {
  const wordings = (disease.wordings ?? []).map(([text]) => text);
  return [disease, [disease.name, disease.concept ?? "unlinked", ...wordings].map(folded)];
});

// The diseases that have every word of the query in one name, wording or id.
function search(query) {
  const words = folded(query).split(/\s+/);
  const fits = (text) => words.every((word) => text.includes(word));
  return SEARCHED.filter(([, texts]) => texts.some(fits)).map(([disease]) => disease);
}

function drawDiseases() {
  const query = byId("search").value.trim();
  const found = search(query), shown = found.slice(0, diseaseRows);
  const most = Math.max(...shown.map((disease) => disease.documents + disease.negated));
  byId("bars").replaceChildren(...shown.map((disease) => chooser(
    disease.rank,
    { class: `plain row${disease.concept ? "" : " unlinked"}`, title: disease.name },
    html("span", { class: "name" }, disease.name, !disease.concept && html("span", { class: "tag" }, "unlinked")),
    bar(["found", disease.documents / most], ["negated", disease.negated / most]),
    html("span", { class: "number" }, number(disease.documents)),
  )));
  byId("more").hidden = shown.length === found.length;
  const listed = DATA.diseases.length, all = DATA.totals.concept_count + DATA.totals.unlinked_count;
  const among = listed < all ? ` among the ${number(listed)} that this page lists` : "";
  byId("matches").textContent = query ? `${number(found.length)} found${among}` : listed ? "" : "No disease was found.";
}
