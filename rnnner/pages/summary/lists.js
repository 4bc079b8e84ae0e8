// The tree of families, and the ranked diseases or the results of a search.

const FIRST_ROWS = 12, MORE_ROWS = 50;
let diseaseRows = FIRST_ROWS, roots = [];
const opened = new Set(), lengthened = new Map();  // by a path down the tree

const pathKey = (path) => path.map((disease) => disease.rank).join("/");

// In a user's vocabulary parents may form a ring, which has no top.
function findRoots() {
  const isRoot = (disease) => disease.parents.every((parent) => parent.ancestors.has(disease) && parent.rank > disease.rank);
  const tops = [...DISEASES.values()].filter((disease) => disease.concept && disease.family.documents && isRoot(disease));
  roots = tops.some(hasSubtypes) ? tops.sort(byFamilySize) : [];
}

// MeSH may put a heading in several trees, and a subtype of it in only one of them.
function branchesOf(path) {
  if (!path.length) return roots;
  const belongs = (child) => !path.includes(child) && path.every((above) => child.ancestors.has(above));
  return path.at(-1).children.filter(belongs).sort(byFamilySize);
}

function scopeBar(scope, most, apart = 0) {
  return bar(["about", scope.main / most], ["found", (scope.documents - scope.main) / most], ["apart", apart / most]);
}

function treeRows(path) {
  const branches = branchesOf(path), room = lengthened.get(pathKey(path)) ?? FIRST_ROWS;
  const shown = branches.length > room + 2 ? branches.slice(0, room) : branches;
  const item = (at) => ({ class: "plain row", role: "treeitem", "aria-level": path.length + 1, style: `--depth: ${path.length}`, "data-path": at });
  const rows = shown.flatMap((disease) => {
    const below = [...path, disease], key = pathKey(below), scope = widest(disease);
    const state = branchesOf(below).length ? { "aria-expanded": opened.has(key) } : {};
    // A click opens a family. One on its arrow, or a second one, closes it.
    const onclick = (event) => {
      const closes = event.target.matches(".twist") || (event.detail && addressOf(choice) === addressOf([scope]));
      const [list, isOpen] = [byId("tree"), opened.has(key)];
      if (!event.target.matches(".twist")) choose([scope], event);
      setOpen(key, !(isOpen && closes), list.contains(document.activeElement));
    };
    const row = chooser(
      [scope],
      { ...item(key), ...state, title: disease.name, onclick },
      html("span", { class: "name" }, html("span", { class: "twist" }), disease.name),
      scopeBar(scope, roots[0].family.documents),
      html("span", { class: "number" }, number(scope.documents)),
    );
    return [row, ...(opened.has(key) ? treeRows(below) : [])];
  });
  if (shown.length === branches.length) return rows;
  const onclick = () => {
    lengthened.set(pathKey(path), shown.length + MORE_ROWS);
    drawTree(pathKey([...path, branches[shown.length]]));
  };
  const rest = html("span", { class: "name" }, html("span", { class: "twist" }), `${number(branches.length - shown.length)} more`);
  return [...rows, html("button", { ...item(`${pathKey(path)}/more`), class: "plain row rest", onclick }, rest)];
}

function drawTree(focusedPath) {
  fill(byId("tree"), treeRows([]));
  if (focusedPath) byId("tree").querySelector(`[data-path="${focusedPath}"]`)?.focus({ preventScroll: true });
}

// Open the branches above a disease, down the first way that leads to it.
function reveal(disease, path = []) {
  const next = branchesOf(path).find((branch) => branch === disease) ?? branchesOf(path).find((branch) => disease.ancestors.has(branch));
  if (!next) return;
  lengthened.set(pathKey(path), Math.max(FIRST_ROWS, branchesOf(path).indexOf(next) + 1));
  opened.add(pathKey([...path, next]));
  if (next !== disease) reveal(disease, [...path, next]);
}

function setOpen(key, isOpen, keepsFocus = true) {
  opened[isOpen ? "add" : "delete"](key);
  drawTree(keepsFocus && key);
}

function moveInTree(event) {
  const { path } = event.target.dataset, expanded = event.target.getAttribute("aria-expanded");
  if (event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  if (event.key === "ArrowRight" && expanded === "true") return;  // on to its first branch
  event.preventDefault();
  if (event.key === "ArrowRight") setOpen(path, true);
  else if (expanded === "true") setOpen(path, false);
  else drawTree(path.replace(/(?<=.)\/\w+$/, ""));
}

function drawDiseases() {
  const query = byId("search").value.trim();
  const found = query ? search(query) : mentioned().map((disease) => ({ disease }));
  // A heading that only its subtypes mention has no documents of its own.
  const scopeOf = (disease) => (query && !disease.own.documents ? widest(disease) : disease.own);
  const apartOf = (disease) => disease.negated + disease.excluded;
  const shown = found.slice(0, diseaseRows), most = Math.max(...shown.map(({ disease }) => scopeOf(disease).documents + apartOf(disease)));
  fill(byId("bars"), shown.map(({ disease, text }) => chooser(
    [scopeOf(disease)],
    { class: "plain row", title: disease.name },
    html(
      "span",
      { class: "label" },
      html("span", { class: "name" }, disease.name),
      !disease.concept && tag("unlinked"),
      scopeOf(disease).kind === "family" && tag("with subtypes"),
      text && text !== disease.name && html("span", { class: "matched quiet" }, `“${text}”`),
    ),
    scopeBar(scopeOf(disease), most, apartOf(disease)),
    html("span", { class: "number" }, number(scopeOf(disease).documents)),
  )));
  byId("families").hidden = Boolean(query) || !roots.length;
  byId("diseases-title").textContent = query ? "Search results" : "Commonest diseases";
  byId("more").hidden = shown.length === found.length;
  byId("matches").textContent = query ? searchStatus(found.length) : found.length ? "Documents that name each disease itself." : "No disease was found.";
}

function searchStatus(found) {
  const { diseases, wordings } = HEAD.hasAll;
  const gap = !diseases ? "diseases" : !wordings && "wordings";
  return `${number(found)} found.${gap ? ` The page had no room for the rarest ${gap}; the JSON output has them all.` : ""}`;
}
