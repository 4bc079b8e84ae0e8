// Deciding between two annotators.

function goToDifference() {
  const open = (i) => openDifferences(store.documents[i], store.edits[i]);
  const isAhead = (d) => !place.at || bySpan(d, place.at) >= 0 || overlap(d, place.at);
  const later = open(place.document).find((d) => d !== place.item && isAhead(d));
  if (later) return goToItem(later);
  const i = listing.neighbour(place.document, 1, { wrap: true, wanted: (j) => open(j).length });
  if (i === undefined) return say("No listed document has an open difference.");
  openDocument(i);
  goToItem(open(i)[0]);
}

// Goes on to the document's next difference. After its last it stays, to show the result.
function settle(difference, mentions, whose) {
  const edit = withAnswer(place.record, place.edit, difference, mentions);
  const open = openDifferences(place.record, edit);
  const next = open.find((d) => bySpan(d, difference) > 0) ?? open[0];
  if (next) place.choose(next);
  else place.rest(difference);
  const remark = next ? "" : "This document is settled; M goes to the next difference.";
  commit(`took ${whose} for ${quoted(textOf(place.chars, difference))}`, [[place.document, edit]], { remark });
  if (next) reader.reveal(next);
}

// No side is taken unseen: with no difference in view, this goes to one.
function takeSide(side) {
  const { difference } = place;
  if (!difference) goToDifference();
  else if (!reader.shows(difference)) showPlace(difference);
  else settle(difference, difference.sides[side], `${SIDES[side]}'s side`);
}

function takeSideEverywhere(side) {
  let count = 0;
  const edits = store.documents.flatMap((record, i) => {
    const open = openDifferences(record, store.edits[i]);
    count += open.length;
    return open.length ? [[i, open.reduce((edit, d) => withAnswer(record, edit, d, d.sides[side]), store.edits[i])]] : [];
  });
  if (!count) return say("Every difference is settled.");
  commit(`took ${SIDES[side]}'s side in ${counted(count, "difference")} of ${counted(edits.length, "document")}`, edits);
}

function startReconciling(annotators) {
  for (const node of document.querySelectorAll("[data-reconciling]")) node.hidden = false;
  byId("filter").append(new Option("Open differences", "differing"));
  SIDES.forEach((name, side) => {
    byId(`name-${name}`).textContent = byId(`name-${name}`).title = `${name}: ${annotators[side]}`;
    byId(`take-all-${name}`).title = `Take ${name}'s side in every open difference of every document`;
  });
}
