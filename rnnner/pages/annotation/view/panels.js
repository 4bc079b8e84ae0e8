// Everything around the text, drawn from the work and the curator's place in it.

const SNIPPET_LEAD = 10; // characters that a document's row shows before the search's hit

function draw() {
  drawReader();
  drawHeader();
  drawProgress();
  drawLegend();
  drawFields();
  if (DATA.settings.annotators) drawSides();
  const [listed, mentions] = [listing.numbers(), place.mentions];
  byId("listed").textContent = counted(listed.length, "document");
  byId("mention-count").textContent = counted(mentions.length, "mention");
  documentRows.show(listed, place.document);
  mentionRows.show(place.stops, place.item);
}

// `redraw`, run only when one of the values that it is given has changed.
function whenChanged(redraw) {
  let last = [];
  return (...values) => {
    if (values.some((value, k) => value !== last[k])) redraw(...(last = values));
  };
}

const redrawText = whenChanged((i, edit, _pattern, colours) => {
  const differences = openDifferences(place.record, edit);
  reader.draw(place.record, place.chars, { mentions: edit.current, differences, hits: listing.hits(i), colours });
});

function drawReader() {
  const { id, only } = place.record;
  byId("document-id").textContent = id;
  byId("only").textContent = only === undefined ? "" : `only ${SIDES[only]} has this text`;
  byId("checked").checked = store.isChecked(place.document);
  redrawText(place.document, place.edit, listing.pattern, categories.colours);
  reader.outline(place.item);
  mirrorSelection();
}

function drawHeader() {
  byId("position").textContent = `${place.document + 1} of ${store.documents.length}`;
  offer("previous", listing.neighbour(place.document, -1) !== undefined);
  offer("next", listing.neighbour(place.document, 1) !== undefined);
  offer("last-saved", !sameEdit(place.edit, lastSavedEdit()));
  for (const [id, stack, words] of [["undo", steps.done, "Undo (Ctrl+Z)"], ["redo", steps.undone, "Redo (Ctrl+Y)"]]) {
    offer(id, stack.length);
    byId(id).title = stack.length ? `${words}: ${stack.at(-1).name}` : words;
  }
}

function drawProgress() {
  const count = (wanted) => store.numbers.filter(wanted).length;
  const [checked, inNoFile] = [count((i) => store.isChecked(i)), count((i) => store.isInNoFile(i))];
  byId("progress").textContent = `${checked} of ${store.documents.length} checked`;
  byId("progress-bar").value = checked / store.documents.length;
  byId("not-downloaded").textContent = inNoFile ? `${counted(inNoFile, "document")} not downloaded` : "";
  byId("storage-warning").hidden = !store.unstored.size;
}

const redrawLegend = whenChanged((colours) => {
  const focused = [...byId("legend").children].indexOf(document.activeElement);
  fill(byId("legend"), [...colours].map(([name, colour], k) => {
    const button = element("button", { title: name, onclick: () => perform(() => categorise(name)) }, name);
    button.setAttribute("aria-label", name);
    button.style.backgroundColor = colour;
    if (k < 9) button.dataset.key = k + 1;
    return button;
  }));
  if (focused >= 0) (byId("legend").children[focused] ?? reader).focus();
});
const drawLegend = () => redrawLegend(categories.colours);

// What is being typed in the concept box stays until the mention itself changes.
const redrawConcept = whenChanged((key) => (byId("concept").value = key ? place.mention.concept ?? "" : ""));

function drawFields() {
  const { mention } = place;
  if (!mention && document.activeElement.closest("#concept, #assertion")) reader.focus();
  byId("concept").disabled = byId("assertion").disabled = !mention;
  byId("assertion").value = mention?.assertion ?? "";
  byId("concept-name").textContent = byId("concept-name").title = (mention && catalogue.nameOf(mention)) ?? "";
  redrawConcept(mention ? `${place.document} ${signature(mention)}` : "");
  offer("move", place.span && place.covered.length === 1 && !mention);
  drawEverywhere();
}

// Counting reads every text, so it waits for a pause in the keys.
let countTimer;
function drawEverywhere() {
  const correction = presentCorrection();
  offer("everywhere", correction);
  const label = (words) => (byId("everywhere-label").textContent = correction?.cleared ? `Clear ${words}` : `Apply to ${words}`);
  label("all");
  byId("everywhere-count").textContent = "";
  clearTimeout(countTimer);
  const count = () => {
    const plan = presentPlan(store.numbers, correction);
    if (plan.evenChecked) label("checked");
    byId("everywhere-count").textContent = describePlan(plan, correction);
  };
  if (correction) countTimer = setTimeout(count, 150);
}

function drawSides() {
  const total = (of) => store.numbers.reduce((sum, i) => sum + of(i).length, 0);
  const [settled, all] = [total((i) => store.edits[i].settled), total((i) => differencesOf(store.documents[i]))];
  byId("settled").textContent = `${settled} of ${counted(all, "difference")} settled`;
  SIDES.forEach((name, side) => {
    const words = place.difference ? describeSide(place.difference, side) : DATA.settings.annotators[side];
    byId(`take-${name}`).lastChild.textContent = byId(`take-${name}`).title = `${name}: ${words}`;
    offer(`take-all-${name}`, settled < all);
  });
}

function documentRow(i) {
  const [record, checked] = [store.documents[i], store.isChecked(i)];
  const open = openDifferences(record, store.edits[i]).length;
  const notes = [
    listing.filter === "doubtful" && lowestScore(store.mentions(i)).toFixed(2),
    open && `${open} open`,
    store.isEdited(i) && "edited",
    checked && "checked",
  ];
  const node = row(record.id, notes.filter(Boolean).join(", "), snippet(record.text));
  if (checked || store.isEdited(i)) node.dataset.state = checked ? "saved" : "edited";
  return node;
}

function snippet(text) {
  const [hit] = listing.pattern ? text.matchAll(listing.pattern) : [];
  if (!hit) return [text.slice(0, 80)];
  const lead = (hit.index > SNIPPET_LEAD ? "…" : "") + characters(text.slice(0, hit.index)).slice(-SNIPPET_LEAD).join("");
  const end = hit.index + hit[0].length;
  return [lead, element("span", { className: "hit" }, hit[0]), text.slice(end, end + 60)];
}

function mentionRow(item) {
  if (item.sides) {
    const note = openDifferences(place.record, place.edit).includes(item) ? "differs" : "left out";
    const sides = SIDES.map((name, side) => [`${name}: ${describeSide(item, side)}`]);
    return row(shortened(textOf(place.chars, item)), note, ...sides);
  }
  const swatch = element("i", { className: "swatch" });
  swatch.style.backgroundColor = categories.colours.get(item.type);
  const details = [[swatch, describeType({ ...item, assertion: null })], [describeConcept(item) || "no concept"]];
  const node = row(shortened(item.text), item.assertion ?? "", ...details);
  node.dataset.state = item.assertion ?? "";
  node.title = describeMention(item);
  return node;
}
