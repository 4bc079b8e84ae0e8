// Going to documents, mentions, words and hits. Nothing here changes the work.

const HINT = "Select text or click a mention, then choose a category. Press ? for all the keys.";
const placesLeft = new Map(); // by document, where the curator was on leaving it

function openDocument(i) {
  if (i === undefined || i === place.document) return;
  placesLeft.set(place.document, { at: place.at, scrollTop: reader.pane.scrollTop });
  const { at, scrollTop = 0 } = placesLeft.get(i) ?? {};
  place.open(i, at);
  for (const kept of [shelf, tabShelf]) kept.write("position", i);
  draw();
  reader.pane.scrollTop = scrollTop;
  say(HINT);
}

// Opens a document at the reason for which it is listed.
function visit(i) {
  if (i === undefined) return;
  openDocument(i);
  const [hit] = listing.hits(i);
  const doubted = listing.filter === "doubtful" && place.mentions.find((m) => doubtOf(m) === lowestScore(place.mentions));
  const item = doubted || openDifferences(place.record, place.edit)[0];
  if (hit) goToSpan(hit);
  else if (item) goToItem(item);
}

const visitNeighbour = (step) => visit(listing.neighbour(place.document, step));

function visitUnchecked() {
  const i = listing.neighbour(place.document, 1, { wrap: true, wanted: (j) => !store.isChecked(j) });
  const which = listing.numbers().length < store.documents.length ? "listed document" : "document";
  if (i === undefined) say(`Every ${which} is checked.`);
  else if (i === place.document) say(`This is the last unchecked ${which}.`);
  else visit(i);
}

function sayWhatIsChosen() {
  const { span, item, mention } = place;
  if (mention) say(`${quoted(mention.text)}: ${describeMention(mention)}`);
  else if (item) say(SIDES.map((name, side) => `${name} has ${describeSide(item, side)}.`).join(" "));
  else if (!span) say(HINT);
  else {
    const touching = place.covered.length ? `, which touches ${counted(place.covered.length, "mention")}` : "";
    say(`Selected ${quoted(textOf(place.chars, span))}${touching}.`);
  }
}

// The pointer passes no span: what it points at is in view, and must not move.
function showPlace(span = null) {
  draw();
  if (span) reader.reveal(span);
  sayWhatIsChosen();
}

function goToItem(item) {
  place.choose(item);
  if (!place.stops.includes(item)) place.recover(); // the press that chose it has just changed it
  showPlace(item);
}

function goToSpan(span) {
  place.select(span);
  showPlace(span);
}

// Left to Firefox, this may come only after the next key, which would then act on something else.
function selectAll() {
  place.select(between(0, place.chars.length));
  showPlace();
}

function letGo() {
  place.rest();
  place.cleared = null;
  showPlace();
}

// Where the keys go on from: the last place or, if that was scrolled away, the top of the view.
function startingPoint() {
  if (place.at && reader.shows(place.at)) return place.at;
  const offset = reader.offsetAt(0, 0);
  return between(offset, offset);
}

function goToStop(step) {
  const { stops, item } = place;
  if (!stops.length) return say("This document has no mentions.");
  const from = place.mention ?? item ?? startingPoint();
  let next = stops.indexOf(from) + step;
  if (!stops.includes(from)) next = stops.filter((stop) => bySpan(stop, from) < 0).length + Math.min(step, 0);
  goToItem(stops.at(next % stops.length));
}

function goToWord(step) {
  const from = startingPoint();
  const edge = step > 0 ? nextEdge(place.chars, from.end, 1, "end") : nextEdge(place.chars, from.start, -1, "start");
  if (edge !== null) goToSpan(wordAt(place.chars, edge));
}

function goToLine(step) {
  const from = startingPoint();
  const offset = from.start < from.end ? reader.offsetOnNextLine(from, step) : null;
  if (offset === null) goToWord(step);
  else goToSpan(wordAt(place.chars, offset));
}

// Moves the selection's free end by a word, as in a text editor.
function stretch(step) {
  const from = place.span ?? place.item;
  if (!from) return goToWord(step);
  const isOneWord = sameSpan(from, wordAt(place.chars, from.start));
  const edge = (isOneWord ? step < 0 : place.anchor >= from.end) ? "start" : "end";
  const offset = nextEdge(place.chars, from[edge], step, edge);
  const span = { start: from.start, end: from.end, [edge]: offset };
  if (offset === null || span.start >= span.end) return;
  place.select(span, edge === "start" ? span.end : span.start);
  showPlace(between(offset, offset));
}

function search() {
  listing.search(byId("search").value);
  documentRows.pane.scrollTop = 0;
  draw();
}

function goToFirstHit() {
  const [query, listed] = [byId("search").value.trim(), listing.numbers()];
  if (!query) return;
  if (!listed.length) return refuse(`No listed document holds ${quoted(query)}.`);
  visit(listed.find((i) => store.documents[i].id === query) ?? listed[0]);
}

function goToHit(step) {
  if (!listing.pattern) return refuse("Search for something first (/).");
  const inOrder = (hits) => (step > 0 ? hits : hits.reverse());
  const hit = inOrder(listing.hits(place.document)).find((h) => !place.at || step * bySpan(h, place.at) > 0);
  if (hit) return goToSpan(hit);
  const i = listing.neighbour(place.document, step, { wrap: true, wanted: (j) => listing.hits(j).length });
  if (i === undefined) return refuse("No listed text holds what you searched for.");
  openDocument(i);
  goToSpan(inOrder(listing.hits(i))[0]);
}

function filterDocuments() {
  listing.filterBy(byId("filter").value);
  documentRows.current = null; // so that the list scrolls to the open document
  if (listing.filter === "doubtful" || !listing.has(place.document)) visit(listing.numbers()[0]);
  draw();
}
