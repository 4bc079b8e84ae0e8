// Leading from a stretch of the text to its columns, and to where the best paths differ.

const SECTIONS = { tokens: "Tokens", gates: "Gates", scores: "Tag scores", lattice: "Lattice" };
const TOKENS = [...DATA.tokens.keys()];
const disputed = (t, tags) => tags[t] !== DATA.path[t];
const stretch = (columns) => CHARACTERS.slice(DATA.spans[columns[0]][0], DATA.spans[columns.at(-1)][1]).join("");
const button = (label, onclick) => html("button", { type: "button", onclick }, label);

function goTo(section, columns) {
  const [table] = byId(section).getElementsByClassName("scrolls");
  const left = WIDTHS.slice(0, Math.max(0, columns[0] - 1)).reduce((sum, width) => sum + width, 0);
  table.scrollLeft = left; // the other tables follow
  byId(section).scrollIntoView();
  table.focus({ preventScroll: true });
}

function choose(columns, section) {
  for (const cell of document.querySelectorAll("[data-token]")) cell.classList.toggle("picked", columns.includes(+cell.dataset.token));
  const rivals = DATA.paths.filter(({ tags }) => columns.some((t) => disputed(t, tags))).length;
  const paths = rivals ? `Best paths: ${rivals} ${rivals === 1 ? "differs" : "differ"} here` : "Best paths: all agree here";
  const places = Object.entries({ ...SECTIONS, paths }).map(([id, label]) => button(label, () => goTo(id, columns)));
  byId("picked").replaceChildren(html("b", { dir: "auto" }, stretch(columns)), ...places, button("Back to the text", () => scrollTo(0, 0)));
  byId("picked").hidden = false;
  goTo(section, columns);
}

function leadFromSpans() {
  for (const link of document.querySelectorAll("[data-start]")) {
    const columns = TOKENS.filter((t) => DATA.spans[t][0] < +link.dataset.end && DATA.spans[t][1] > +link.dataset.start);
    link.onclick = () => choose(columns, "scores");
    link.onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), link.click());
  }
}

function leadToDisputes() {
  const runs = [];
  for (const t of TOKENS.filter((t) => DATA.paths.some(({ tags }) => disputed(t, tags)))) {
    if (runs.at(-1)?.at(-1) === t - 1) runs.at(-1).push(t);
    else runs.push([t]);
  }
  for (const id of ["disputes", "disputes-again"]) {
    byId(id).append(...runs.map((columns) => button(stretch(columns), () => choose(columns, "paths"))));
    byId(id).hidden = !runs.length;
  }
}

leadFromSpans();
leadToDisputes();
