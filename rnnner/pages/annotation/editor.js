// What the buttons and keys do.

const HINT = "Select text or click a mention, then choose a category.";
const store = new Store(JSON.parse(byId("data").textContent));
let listed = [...store.documents.keys()]; // the documents that match the search
let current = 0; // the open document
let chars = []; // its text
let chosen = null; // the mention that was clicked

function draw() {
  const { id, title_end } = store.documents[current];
  const mentions = store.mentions(current);
  byId("document-id").textContent = id;
  byId("position").textContent = `${current + 1} of ${store.documents.length}`;
  byId("previous").disabled = neighbour(-1) === undefined;
  byId("next").disabled = neighbour(1) === undefined;
  byId("undo").disabled = !store.history.length;
  byId("last-saved").disabled = store.state(current) !== "edited";
  byId("storage-warning").hidden = !store.unstored.size;
  drawLegend(store.colours, categorise);
  drawText(chars, title_end, mentions, store.colours, chosen, choose);
  drawMentions(chars, mentions, store.colours, chosen, choose);
  drawDocuments(store, listed, current, openDocument);
}

function openDocument(i) {
  if (i === undefined) return;
  if (i !== current) document.querySelector("main").scrollTop = 0;
  [current, chars] = [i, characters(store.documents[i].text)];
  store.write("position", i);
  finish(HINT);
  reveal("documents", "[aria-current=true]");
}

function finish(message, mention = null) {
  chosen = mention;
  if (byId("text").contains(getSelection().anchorNode) || selection()) getSelection().removeAllRanges();
  draw();
  reveal("mentions", "[aria-current=true]");
  say(message);
}

const selection = () => selectedSpan(byId("text"), chars);
const neighbour = (step) => (step > 0 ? listed.find((i) => i > current) : listed.findLast((i) => i < current));
const quote = (span) => `\u201c${textOf(chars, span)}\u201d`;

function choose(mention) {
  finish(`${quote(mention)}: choose another category, or clear it.`, mention);
  byId("text").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

function chooseNeighbour(step) {
  const mentions = store.mentions(current);
  const from = chosen ? mentions.indexOf(chosen) : step > 0 ? -1 : 0;
  if (mentions.length) choose(mentions.at((from + step) % mentions.length));
}

// A changed mention loses its score, which was for the old category.
function categorise(type) {
  const span = selection();
  if (!span && !chosen) return say("Select some text or click a mention first.", true);
  const mentions = store.mentions(current);
  const old = span ? mentions.find((m) => m.start === span.start && m.end === span.end) : chosen;
  const clash = !old && mentions.find((m) => overlaps(m, span));
  if (clash) return say(`Mentions may not overlap: clear ${quote(clash)} first.`, true);
  if (old?.type === type) return finish(`${quote(old)} is ${type} already.`, old);
  const { score, ...mention } = { ...(old ?? { ...span, text: textOf(chars, span) }), type };
  store.change(current, [...mentions.filter((m) => m !== old), mention]);
  finish(`${quote(mention)} is ${type}.`, mention);
}

// The selection stays, so that moving a boundary is: select, clear, choose a category.
function clear() {
  const span = selection();
  const mentions = store.mentions(current);
  const kept = mentions.filter((m) => (span ? !overlaps(m, span) : m !== chosen));
  if (kept.length === mentions.length) return say("Select or click a mention to clear.", true);
  store.change(current, kept);
  finish(`Cleared ${mentions.length - kept.length > 1 ? "the mentions" : "the mention"}.`);
  if (span) selectSpan(byId("text"), chars, span);
}

function undo() {
  if (!store.history.length) return;
  openDocument(store.undo());
  say("Undone.");
}

function save() {
  store.save(current);
  finish(store.unstored.has(current) ? "Saved until this page closes." : "Saved in this browser. Download to get a file.");
}

function returnToSaved() {
  store.change(current, store.lastSaved(current));
  finish("Returned to the last saved state.");
}

function search() {
  const query = byId("search").value.trim().toLowerCase();
  const matches = ({ id, text }) => id.toLowerCase().includes(query) || text.toLowerCase().includes(query);
  listed = [...store.documents.keys()].filter((i) => matches(store.documents[i]));
  draw();
}

function onInputKey({ key, target }) {
  if (key !== "Enter" && key !== "Escape") return;
  target.blur();
  const value = target.value.trim();
  if (key === "Escape" || !value) return;
  if (target.id === "search") return openDocument(listed.find((i) => store.documents[i].id === value) ?? listed[0]);
  store.addCategory(value.replace(/\s+/g, "_")); // CoNLL and brat cannot hold a space in a type
  target.value = "";
  draw();
}

const KEYS = {
  ArrowLeft: () => openDocument(neighbour(-1)),
  ArrowRight: () => openDocument(neighbour(1)),
  j: () => chooseNeighbour(1),
  k: () => chooseNeighbour(-1),
  Delete: clear,
  Backspace: clear,
  Escape: () => finish(HINT),
};

function onKey(event) {
  if (event.target.tagName === "INPUT") return onInputKey(event);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const category = /^[1-9]$/.test(key) && [...store.colours.keys()][key - 1];
  let action;
  if (event.ctrlKey || event.metaKey) action = !event.shiftKey && { z: undo, s: save }[key];
  else if (category) action = () => categorise(category);
  else if (!event.shiftKey) action = KEYS[key]; // Shift with an arrow stretches the selection
  if (!action || event.altKey) return;
  event.preventDefault();
  action();
}

function start() {
  const clicks = {
    previous: KEYS.ArrowLeft,
    next: KEYS.ArrowRight,
    undo,
    save,
    "last-saved": returnToSaved,
    clear,
    "download-pubtator": () => download(store, "pubtator"),
    "download-jsonl": () => download(store, "jsonl"),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  byId("search").oninput = search;
  addEventListener("keydown", onKey);
  addEventListener("mousedown", (event) => {
    if (event.target.closest("#tools button")) event.preventDefault(); // keep the selection
  });
  addEventListener("beforeunload", (event) => store.unstored.size && event.preventDefault());
  addEventListener("storage", ({ key }) => {
    if (key !== null && (!key.startsWith(store.prefix) || key.endsWith("position"))) return;
    store.reload();
    store.history = []; // undoing would now discard the other tab's work
    finish("Updated from another tab.");
  });
  openDocument(store.read("position") ?? 0);
}

if (store.documents.length) start();
else {
  for (const control of document.querySelectorAll("button, input")) control.disabled = true;
  say("There are no documents.");
}
