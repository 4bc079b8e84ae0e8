// The concept box: searching, choosing, and refusing what is no concept.

let offered = []; // the concepts in the list under the box
let highlighted = -1; // the one that the arrow keys are on
let refusedConcept = null; // what Enter has just refused, and takes if it is pressed again

// Empty while the box still shows the mention's own id.
function typedConcept() {
  const { value } = byId("concept");
  return value === (place.mention?.concept ?? "") ? "" : oneLine(value).trim();
}

function offerConcepts() {
  if (document.activeElement !== byId("concept") || !place.mention) return;
  const typed = typedConcept();
  offered = catalogue.offers(typed, place.mention);
  if (typed && typed !== "-" && !catalogue.exactly(typed).length) offered.push({ id: typed, isUnknown: true });
  highlighted = -1;
  drawOffers(offered, highlighted, chooseConcept);
}

function closeOffers() {
  [offered, highlighted, refusedConcept] = [[], -1, null];
  drawOffers(offered, highlighted);
}

// Saving goes on only once the box has been understood.
function onConceptKey(event) {
  if (!event.key) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const enters = !event.isComposing && (event.key === "Enter" || chordOf(event) === "Ctrl+S");
  if (step && offered.length) {
    highlighted = clamped(highlighted + step, 0, offered.length - 1);
    drawOffers(offered, highlighted, chooseConcept);
  } else if (!enters) return;
  else if (highlighted >= 0) chooseConcept(offered[highlighted]);
  else if (catalogue.table === null) return; // leaving the box waits for it
  else if (!event.repeat) enterConcept(event.key === "Enter");
  event.preventDefault();
  if (document.activeElement === byId("concept") || !(event.ctrlKey || event.metaKey)) event.stopPropagation();
}

function enterConcept(mayInsist) {
  const typed = typedConcept();
  const { concept, fault } = understood(byId("concept").value);
  if (!fault) chooseConcept(concept);
  else if (mayInsist && refusedConcept === typed) chooseConcept({ id: typed });
  else {
    refusedConcept = typed;
    refuse(`${fault} Choose from the list, or press Enter again to keep it as an id.`);
  }
}

// What the box's text stands for, or why it stands for nothing. A dash is PubTator's "none".
function understood(value) {
  const [typed, { mention }] = [oneLine(value).trim(), place];
  if (value === (mention.concept ?? "")) return { concept: { id: mention.concept } };
  if (["", "-"].includes(typed)) return { concept: {} };
  const found = catalogue.exactly(typed);
  if (found.length === 1) return { concept: found[0] };
  return { fault: `${found.length ? `${found.length} concepts have` : "No concept has"} the name or id ${quoted(typed)}.` };
}

function chooseConcept({ id, name }) {
  const { mention } = place;
  byId("concept").value = id ?? "";
  if (id !== mention.concept) {
    const target = name ? `${shortened(name)} (${shortened(id)})` : id && shortened(id);
    const step = id ? `linked ${quoted(mention.text)} to ${target}` : `unlinked ${quoted(mention.text)}`;
    putMention(step, mention, linked(mention, id, name));
  }
  if (document.activeElement === byId("concept")) reader.focus();
}

// Leaving the box keeps a known name or id, and says so of any other.
function leaveConcept() {
  const [{ mention }, { value }] = [place, byId("concept")];
  closeOffers();
  if (!mention || value === (mention.concept ?? "")) return;
  const take = () => {
    const { concept, fault } = place.mention === mention ? understood(value) : { fault: "The concepts were not ready." };
    if (!fault) return chooseConcept(concept);
    byId("concept").value = place.mention?.concept ?? "";
    refuseThroughClick(`${fault} The concept of ${quoted(mention.text)} is unchanged.`);
  };
  if (catalogue.table === null) catalogue.ready.then(take);
  else take();
}
