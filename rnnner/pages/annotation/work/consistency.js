// One correction, carried to every identical string: Doğan & Lu's last pass over their corpus.
//
//   now        the corrected mention
//   cleared    or else, the mention that was removed
//   fields     those of CHOICES that were corrected
//   marks      whether `now` is on new words, by being added or moved
//   moved      the mentions that it was moved from

// How a mention differs from the input, or from what Apply to all made of it. Null if it does not.
function correctionOf(record, edit, now) {
  const origins = [originIn(inputsOf(record), now), ...[originIn(edit.given, now)].filter(Boolean)];
  const fields = [...new Set(origins.flatMap((origin) => changedFields(origin, now)))];
  const moved = origins.filter((origin) => origin && !sameSpan(origin, now));
  const marks = !origins[0] || moved.length > 0;
  return marks || fields.length ? { now, fields, marks, moved } : null;
}

// For each of the documents `numbers` that would change, {i, exchanges}: triples of a mention or
// null, what replaces it or null, and what the baseline then holds. `left` counts the places that
// stay as they are, by the reason.
function planEverywhere(store, numbers, correction, evenChecked = false) {
  const { text } = correction.now ?? correction.cleared;
  const [pattern, quickTest] = [anyForm(text), new RegExp(literally(text.trim().split(/\s/)[0]), "i")];
  const plan = { documents: [], changed: 0, added: 0, left: { differing: 0, chosen: 0, overlapped: 0, checked: 0 } };
  for (const i of numbers.filter((i) => quickTest.test(store.documents[i].text))) {
    const [record, edit] = [store.documents[i], store.edits[i]];
    const exchanges = [];
    for (const span of spansOf(record.text, record.text.matchAll(pattern))) {
      const outcome = outcomeAt(span, record, edit, correction);
      if (typeof outcome === "string") plan.left[outcome]++;
      else if (outcome && store.isChecked(i) && !evenChecked) plan.left.checked++;
      else if (outcome && !exchanges.some(([old]) => old && old === outcome[0])) exchanges.push(outcome);
    }
    for (const [old] of exchanges) plan[old ? "changed" : "added"]++;
    if (exchanges.length) plan.documents.push({ i, exchanges });
  }
  return plan;
}

// Whole words, each with or without its capital. Other letters count: "AS" is not "as".
function anyForm(text) {
  const either = (word) => {
    const [first, ...rest] = characters(word);
    return `(?:${first.toLowerCase()}|${first.toUpperCase()}|${first})${rest.join("")}`;
  };
  const { source } = WORD_CHARACTER;
  const words = literally(text).replace(new RegExp(`(?<!${source})\\p{L}\\p{Ll}+(?!${source})`, "gu"), either);
  const edge = `(?:(?<!${source})|(?!${source}))`;
  return new RegExp(edge + words.replace(/\s+/g, "\\s+") + edge, "gu");
}

// What becomes of one identical string: an exchange, the reason to leave it, or null for no matter.
function outcomeAt(span, record, edit, { now, fields = [], marks, moved }) {
  const here = edit.current.filter((m) => overlap(m, span));
  const twin = here.find((m) => sameSpan(m, span) && !m.fragments);
  const differences = differencesOf(record).filter((d) => overlap(d, span));
  const isOpen = differences.some((d) => openDifferences(record, edit).includes(d));
  if (isOpen) return "differing";
  if (!twin && !marks) return null;

  const baseline = baselineOf(record, edit);
  const old = twin ?? here[0];
  const base = originIn(baseline, old ?? span);
  const isOwnSpan = differences.length > 0 || (old ? !base || !sameSpan(base, old) : Boolean(base));
  if (!now) return isOwnSpan || changedFields(base, old).length ? "chosen" : [old, null];

  const differing = fields.filter((f) => old?.[f] !== now[f]);
  if (twin && !differing.length) return null;
  const free = differing.filter((f) => old?.[f] === base?.[f]);
  if (twin ? differences.length || !free.length : isOwnSpan) return "chosen";
  const hasOldBoundary = (was) =>
    old.text.toLowerCase() === was.text.toLowerCase() && old.start - span.start === was.start - now.start;
  if (!twin && old && (here.length > 1 || old.fragments || !moved.some(hasOldBoundary))) return "overlapped";

  const { type, concept, concept_name, codes, parts } = now;
  const text = textOf(charactersOf(record), span);
  const start = twin ?? placed(old ?? { type, concept, concept_name, codes, parts }, record, span, text);
  const unchosen = old ? amended(base ?? { ...old, type: null, concept: null, assertion: null }, { ...span, text }) : start;
  return [old ?? null, withFields(start, now, free), withFields(unchosen, now, free)];
}

const charactersOf = cached((record) => characters(record.text));

function withFields(mention, source, fields) {
  if (fields.includes("type")) mention = retyped(mention, source.type);
  if (fields.includes("concept")) mention = linked(mention, source.concept, source.concept_name, source.codes);
  return fields.includes("assertion") ? amended(mention, { assertion: source.assertion }) : mention;
}

function withExchanges(edit, exchanges) {
  const [removed, added, given] = [0, 1, 2].map((k) => exchanges.map((exchange) => exchange[k]).filter(Boolean));
  return withGiven({ ...edit, current: exchanged(edit.current, removed, added) }, given);
}
