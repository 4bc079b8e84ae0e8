// Apply to all.

const LONGEST_REPEATED = 500; // characters
const REASONS_TO_LEAVE = {
  differing: "in open differences",
  chosen: "that you decided earlier",
  overlapped: "where another mention overlaps",
  checked: "in checked documents",
};

// How the chosen mention was corrected, or else the mention that was just cleared.
function presentCorrection() {
  const { cleared, mention, item, span } = place;
  const isName = (m) => m && !m.fragments && m.text.trim() && m.text.length <= LONGEST_REPEATED;
  if (mention) return isName(mention) ? correctionOf(place.record, place.edit, mention) : null;
  return isName(cleared) && !item && (!span || overlap(span, cleared)) ? { cleared } : null;
}

// Checked documents change only at a second press, when they are all that is left.
function presentPlan(numbers, correction) {
  const plan = planEverywhere(store, numbers, correction);
  const again = !plan.documents.length && plan.left.checked && place.applied === (correction.now ?? correction.cleared);
  return again ? { ...planEverywhere(store, numbers, correction, true), evenChecked: true } : plan;
}

function describePlan({ changed, added }, { now }) {
  return now ? `change ${changed}, add ${added}` : `clear ${changed}`;
}

function describeLeft({ left }) {
  const parts = Object.entries(REASONS_TO_LEAVE).filter(([key]) => left[key]).map(([key, why]) => `${left[key]} ${why}`);
  return new Intl.ListFormat("en").format(parts);
}

function applyEverywhere(numbers) {
  const correction = presentCorrection();
  if (!correction && place.mention && !correctionOf(place.record, place.edit, place.mention)) {
    return refuse(`${quoted(place.mention.text)} is as it came. Only a correction can be applied to all.`);
  }
  if (!correction) return refuse("Correct one mention first. It must be a name, in one piece.");
  const { now, cleared, fields } = correction;
  const text = quoted((now ?? cleared).text);
  const plan = presentPlan(numbers, correction);
  const remark = [
    describeLeft(plan) && `Left ${describeLeft(plan)}.`,
    plan.left.checked && "Press again to change the checked ones too.",
    plan.evenChecked && "They must be checked again.",
  ].filter(Boolean).join(" ");
  place.applied = now ?? cleared;
  if (!plan.documents.length) {
    drawEverywhere();
    return say(`There is no other ${text} to change. ${remark}`);
  }
  const edits = new Map(plan.documents.map(({ i, exchanges }) => [i, withExchanges(store.edits[i], exchanges)]));
  if (now) { // it is now one of many, so that taking the correction back is a correction too
    const base = originIn(baselineOf(place.record, place.edit), now) ?? now;
    const given = withFields({ ...base, start: now.start, end: now.end, text: now.text }, now, fields);
    edits.set(place.document, withGiven(edits.get(place.document) ?? place.edit, [given]));
  }
  const what = now ? `changed ${plan.changed} and added ${plan.added}` : `cleared ${plan.changed} more`;
  commit(`${what} of ${text} in ${counted(plan.documents.length, "document")}`, [...edits], { remark });
}
