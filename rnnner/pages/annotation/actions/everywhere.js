// Apply to all.

// The correction just made; for a mention corrected earlier, how it differs from the input.
function presentCorrection() {
  const { correction, mention, item, span } = place;
  if (mention?.fragments || mention?.text === "") return null;
  const justCleared = correction && !correction.now && !item && (!span || overlap(span, correction.was));
  if (!mention) return justCleared ? correction : null;
  if (correction?.now && signature(correction.now) === signature(mention)) return correction;
  const inputs = place.record.mentions;
  return { was: inputs.find((m) => sameSpan(m, mention)) ?? inputs.find((m) => overlap(m, mention)) ?? null, now: mention };
}

function applyEverywhere(numbers) {
  const correction = presentCorrection();
  if (!correction) return refuse("Correct or choose one mention first. It must be in one piece.");
  const text = quoted((correction.now ?? correction.was).text);
  const { documents, count, overlapped } = planEverywhere(store, numbers, correction);
  const checked = documents.filter(({ i }) => store.isChecked(i)).length;
  const remark = [
    overlapped && `Left ${overlapped} where another mention overlaps.`,
    checked && `${counted(checked, "checked document")} must be checked again.`,
  ].filter(Boolean).join(" ");
  if (!count) return say(`There is no other ${text} to change. ${remark}`);
  const where = `in ${counted(documents.length, "document")}`;
  const [verb, noun] = correction.now ? ["applied to", "more occurrence"] : ["cleared", "more mention"];
  const edit = ({ i, removed, added }) => [i, withMentions(store.documents[i], store.edits[i], removed, added)];
  commit(`${verb} ${counted(count, noun)} of ${text} ${where}`, documents.map(edit), { remark });
}
