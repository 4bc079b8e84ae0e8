// Marking documents as checked, and taking actions back.

// Returns whether the document is now checked.
function save() {
  const open = openDifferences(place.record, place.edit).length;
  if (open) {
    draw(); // the checkbox has ticked itself
    refuse(`Settle this document's ${counted(open, "open difference")} first.`);
  } else if (store.isChecked(place.document)) say("This document is checked already.");
  else {
    const edits = [[place.document, { saved: place.mentions }]];
    commit(`saved ${shortened(place.record.id)} as checked`, edits, { remark: "Download to get a file." });
  }
  return !open;
}

function uncheck() {
  commit(`marked ${shortened(place.record.id)} as unchecked`, [[place.document, { saved: null }]]);
}

// No document is saved with a difference open.
function lastSavedEdit() {
  const { saved } = place.edit;
  return { current: store.lastSaved(place.document), saved, settled: saved ? everyDifference(place.record) : [], given: [] };
}

function returnToSaved() {
  const [before, after] = [place.edit, lastSavedEdit()];
  if (sameEdit(before, after)) return say("Nothing has changed since the last save.");
  const [back, gone] = [lacking(after.current, before.current), lacking(before.current, after.current)];
  const counts = `${counted(back.length, "mention")} back, ${gone.length} gone`;
  commit(`returned to ${after.saved ? "the last saved state" : "the input"} (${counts})`, [[place.document, after]]);
  showChange({ before, after });
}

// Goes to the first thing that a change to the open document brought or took away.
function showChange({ before, after }) {
  const [[brought], [taken]] = [lacking(after.current, before.current), lacking(before.current, after.current)];
  const toggled = differencesOf(place.record).find((_, k) => before.settled.includes(k) !== after.settled.includes(k));
  const item = place.stops.find((stop) => (brought ? signature(stop) === signature(brought) : stop === toggled));
  if (item) place.choose(item);
  else if (taken) place.select(between(taken.start, taken.end));
  else place.recover();
  draw();
  if (item ?? taken) reader.keepInView(item ?? taken);
}

function report(verb, { step, made, blocked }) {
  const change = made.find(({ i }) => i === step.shown) ?? made[0];
  place.cleared = place.applied = null;
  if (change) {
    openDocument(change.i);
    showChange(change);
  } else draw();
  const where = made.length === 1 ? ` in ${shortened(place.record.id)}` : "";
  if (!blocked) say(`${verb}${where}: ${step.name}.`);
  else if (!change) refuse(`Not ${verb.toLowerCase()}, since another tab has changed it: ${step.name}.`);
  else refuse(`${verb}: ${step.name}; but not in ${counted(blocked, "document")} that another tab has changed.`);
}

const undo = () => (steps.done.length ? report("Undone", steps.undo()) : say("There is nothing to undo."));
const redo = () => (steps.undone.length ? report("Redone", steps.redo()) : say("There is nothing to redo."));
