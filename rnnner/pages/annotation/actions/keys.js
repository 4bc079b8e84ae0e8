// Every key, with the line that the help shows for it.

const edgeKeys = (edge, back, forth) => ({
  [back]: () => moveEdge(edge, -1, false),
  [forth]: () => moveEdge(edge, 1, false),
  [`Shift+${back}`]: () => moveEdge(edge, -1, true),
  [`Shift+${forth}`]: () => moveEdge(edge, 1, true),
});

function categoryKey(k) {
  const name = [...categories.colours.keys()][k];
  if (name !== undefined) categorise(name);
}

function typeIn(id) {
  if (byId(id).disabled) return refuse(NOTHING_CHOSEN);
  byId(id).focus();
  byId(id).select?.();
}

// Under each heading: the keys as shown, what they do, and the action of each.
const KEYS = {
  "Selecting": [
    ["J K", "next, previous mention", { J: () => goToStop(1), K: () => goToStop(-1) }],
    ["A D", "previous, next word", { A: () => goToWord(-1), D: () => goToWord(1) }],
    ["W S", "word above, below", { W: () => goToLine(-1), S: () => goToLine(1) }],
    ["Shift+← Shift+→", "stretch the selection by a word", {
      "Shift+ArrowLeft": () => stretch(-1),
      "Shift+ArrowRight": () => stretch(1),
      "Shift+A": () => stretch(-1),
      "Shift+D": () => stretch(1),
    }],
    ["Ctrl+A", "the whole text", { "Ctrl+A": selectAll }],
    ["↑ ↓", "scroll the text, or step through a list", {}],
    ["Esc", "select nothing, and return to the text", { Escape: letGo }],
  ],
  "Correcting": [
    ["1–9", "give a category", Object.fromEntries([..."123456789"].map((key, k) => [key, () => categoryKey(k)]))],
    ["Delete", "clear", { Delete: clearMentions, Backspace: clearMentions }],
    ["U I", "move the start left, right; with Shift, by a character", edgeKeys("start", "U", "I")],
    ["O P", "move the end left, right; with Shift, by a character", edgeKeys("end", "O", "P")],
    ["B", "move a mention's boundary to the selection", { B: moveToSelection }],
    ["C", "search for its concept; ↑ ↓ and Enter choose", { C: () => typeIn("concept") }],
    ["X", "change its assertion", { X: nextAssertion }],
    // These reach beyond the screen, so no slip of one finger sets them off.
    ["Shift+R", "repeat the correction everywhere (Apply to all)", { "Shift+R": () => applyEverywhere(store.numbers) }],
    ["Shift+H", "repeat it here, in this document only", { "Shift+H": () => applyEverywhere([place.document]) }],
    ["Ctrl+Z Ctrl+Y", "undo, redo", { "Ctrl+Z": undo, "Ctrl+Y": redo, "Ctrl+Shift+Z": redo }],
  ],
  "Documents": [
    ["← →", "previous, next", { ArrowLeft: () => visitNeighbour(-1), ArrowRight: () => visitNeighbour(1) }],
    ["N", "next unchecked", { N: visitUnchecked }],
    ["Ctrl+S", "save as checked", { "Ctrl+S": save }],
    ["Ctrl+Enter", "save, then next unchecked", { "Ctrl+Enter": () => save() && visitUnchecked() }],
    ["F", "filter the list", { F: () => typeIn("filter") }],
    ["/", "search", { "/": () => typeIn("search") }],
    ["G Shift+G", "next, previous hit", { G: () => goToHit(1), "Shift+G": () => goToHit(-1) }],
    ["?", "this help", { "?": () => byId("help").showModal() }],
  ],
  ...(DATA.settings.annotators && {
    "Differences": [
      ["M", "next open difference", { M: goToDifference }],
      [", .", "take A's side, B's side", { ",": () => takeSide(0), ".": () => takeSide(1) }],
    ],
  }),
};
const ACTIONS = new Map(Object.values(KEYS).flat().flatMap(([, , actions]) => Object.entries(actions)));
const UNREPEATED = ["Delete", "Backspace", "Ctrl+Enter", ",", ".", "Shift+R", "Shift+H"]; // held down, they would act on the unseen

// What Enter does in a box. The concept box has keys of its own.
const ENTERED = {
  search: goToFirstHit,
  "new-category": (box) => {
    addCategory(box.value);
    box.value = "";
  },
};

// As ACTIONS spells it. Shift is named only with a letter or a named key, since some layouts need
// it for digits and signs. On a layout without Latin letters, a key counts by its position.
function chordOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const byPosition = /^[^\0-\x7f]$/.test(key) && code.startsWith("Key");
  const name = byPosition ? code.slice(3) : key.replace(/^.$/, (c) => c.toUpperCase());
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey && /^[A-Z]/.test(name) ? "Shift+" : ""}${name}`;
}

function perform(action) {
  adoptSelection();
  action();
}

function onKey(event) {
  if (!event.key || event.altKey || event.isComposing || byId("help").open) return;
  const [chord, box] = [chordOf(event), event.target.closest("input:not([type=checkbox]), select")];
  const leaves = ["Escape", "Enter", "Ctrl+S", "Ctrl+Enter"].includes(chord);
  const undoes = box?.tagName === "SELECT" && chord.startsWith("Ctrl+");
  if (box && !leaves && !undoes) return;
  if (box?.id === "concept" && chord === "Escape") box.value = place.mention?.concept ?? "";
  if (box || chord === "Escape" || (chord === "Enter" && event.target.matches("[role=listbox]"))) reader.focus();
  const action = box && !chord.startsWith("Ctrl+") ? () => chord === "Enter" && ENTERED[box.id]?.(box) : ACTIONS.get(chord);
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && UNREPEATED.includes(chord))) perform(action);
}

function drawHelp() {
  const line = ([keys, words]) => [
    element("dt", {}, ...keys.split(" ").map((key) => element("kbd", {}, key))),
    element("dd", {}, words),
  ];
  const section = ([heading, lines]) =>
    element("section", {}, element("h2", {}, heading), element("dl", {}, ...lines.flatMap(line)));
  fill(byId("keys"), Object.entries(KEYS).map(section));
}
