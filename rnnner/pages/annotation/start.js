// The page's state, and the wiring of its controls.

const shelf = new Shelf(DATA.settings.key);
const tabShelf = new Shelf(DATA.settings.key, "sessionStorage"); // each tab reloads at its own document
const categories = new Categories(DATA.settings.categories, DATA.settings.spareColours, shelf);
const store = new Store(DATA.documents, shelf, categories);
const catalogue = new Catalogue(DATA.settings.concepts, DATA.documents);
const steps = new Steps(store);
const listing = new Listing(store);
const place = new Place(store);
const reader = new Reader(byId("reader"), byId("text"));
const documentRows = new Rows(byId("documents"), 42, documentRow, visit);
const mentionRows = new Rows(byId("mentions"), 56, mentionRow, goToItem);

function wireButtons() {
  const clicks = {
    "previous": () => visitNeighbour(-1),
    "next": () => visitNeighbour(1),
    "next-unchecked": visitUnchecked,
    "undo": undo,
    "redo": redo,
    "save": save,
    "checked": () => (store.isChecked(place.document) ? uncheck() : save()),
    "last-saved": returnToSaved,
    "load": () => byId("file").click(),
    "download-pubtator": () => download("pubtator"),
    "download-jsonl": () => download("jsonl"),
    "download-always": () => downloadList("always"),
    "download-never": () => downloadList("never"),
    "clear": clearMentions,
    "move": moveToSelection,
    "everywhere": () => applyEverywhere(store.numbers),
    "take-A": () => takeSide(0),
    "take-B": () => takeSide(1),
    "take-all-A": () => takeSideEverywhere(0),
    "take-all-B": () => takeSideEverywhere(1),
    "next-difference": goToDifference,
    "show-help": ACTIONS.get("?"),
  };
  // These move on, so the second half of a double click would act on what nobody has seen.
  const single = ["clear", "everywhere", "take-A", "take-B"];
  for (const [id, action] of Object.entries(clicks)) {
    byId(id).onclick = ({ detail }) => void ((detail > 1 && single.includes(id)) || perform(action));
  }
}

function wireFields() {
  byId("search").oninput = search;
  byId("filter").onchange = filterDocuments;
  byId("concept").onblur = ({ target }) => document.activeElement !== target && leaveConcept();
  byId("concept").onfocus = byId("concept").oninput = offerConcepts;
  byId("concept").onkeydown = onConceptKey;
  byId("concepts").onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  catalogue.ready.then(offerConcepts);
  byId("assertion").onchange = ({ target }) => setAssertion(target.value);
  byId("file").onchange = ({ target }) => {
    if (target.files.length) load(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
}

// The pointer leaves the focus in the text, so that the keys work after any click.
function wireFocus() {
  let pointing = false;
  addEventListener("keydown", (event) => {
    pointing = false;
    onKey(event);
  });
  addEventListener("mousedown", (event) => {
    pointing = true;
    if (event.target.closest("input:not([type=checkbox]), select, dialog") || event.defaultPrevented) return;
    event.preventDefault();
    adoptSelection();
    reader.focus();
  });
  for (const type of ["mousedown", "mouseup"]) addEventListener(type, () => (isPressed = type === "mousedown"), true);
  addEventListener("change", ({ target }) => pointing && target.matches("select, [type=checkbox]") && reader.focus());
  addEventListener("focusin", () => mirrorSelection());
  document.addEventListener("selectionchange", adoptSelection);
  reader.pane.onmousedown = onPress;
}

function wireStorage() {
  const catchUp = () => {
    place.recover();
    draw();
  };
  addEventListener("storage", ({ key }) => {
    if (key === null) store.markUnstored();
    else if ([null, "position"].includes(shelf.nameOf(key))) return;
    else store.refresh(shelf.nameOf(key));
    catchUp();
    if (key === shelf.prefix + place.document) say("Updated from another tab.");
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    store.refreshAll(); // a page that Back brings out of the browser's cache has heard no events
    catchUp();
  });
  addEventListener("beforeunload", (event) => {
    reader.focus(); // which commits a concept that was being typed
    if (store.numbers.some((i) => store.isInNoFile(i))) event.preventDefault();
  });
}

function start() {
  const { annotators } = DATA.settings;
  for (const wire of [wireButtons, wireFields, wireFocus, wireStorage, drawHelp]) wire();
  if (annotators) startReconciling(annotators);
  else offerOtherEdits();
  const position = tabShelf.read("position") ?? shelf.read("position");
  openDocument(store.documents[position] ? position : 0);
  if (annotators) goToDifference();
  reader.focus();
}

if (store.documents.length) start();
else {
  for (const control of document.querySelectorAll("button, input, select")) control.disabled = true;
  say("There are no documents.");
}
