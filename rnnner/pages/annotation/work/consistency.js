// One correction, carried to every identical string: Doğan & Lu's last pass over their corpus.
// A correction is {was, now}. `was` is null for an added mention, and `now` for a cleared one.

// For each of the documents `numbers` that would change, {i, removed, added}; and a count of the
// strings that are left alone because another mention overlaps them.
function planEverywhere(store, numbers, { was, now }) {
  const { text } = now ?? was;
  const plan = { documents: [], count: 0, overlapped: 0 };
  for (const i of numbers.filter((i) => store.documents[i].text.includes(text))) {
    const [record, mentions] = [store.documents[i], store.mentions(i)];
    const identical = mentions.filter((m) => m.text === text && !m.fragments);
    const exchanges = identical.map((m) => [m, now && corrected(m, was, now)]);
    for (const span of now && !onlyAssertionDiffers(was, now) ? wholeWords(record.text, text) : []) {
      const others = mentions.filter((m) => overlap(m, span));
      if (others.some((m) => identical.includes(m) && sameSpan(m, span))) continue;
      const [old] = others;
      if (!old) exchanges.push([null, placed(namedLike(now), record, span, text)]);
      else if (others.length === 1 && hasOldBoundary(old, span, was, now) && !exchanges.some(([m]) => m === old)) {
        exchanges.push([old, corrected(placed(old, record, span, text), was, now)]);
      } else plan.overlapped++;
    }
    const real = exchanges.filter(([before, after]) => !before || !after || signature(before) !== signature(after));
    const [removed, added] = [0, 1].map((side) => real.map((exchange) => exchange[side]).filter(Boolean));
    if (real.length) plan.documents.push({ i, removed, added });
    plan.count += real.length;
  }
  return plan;
}

// Letter case counts, because "AS" is a disease and "as" is not.
function wholeWords(whole, text) {
  const joined = (left, right) =>
    isWordCharacter(characters(left.slice(-2)).at(-1)) && isWordCharacter(characters(right.slice(0, 2))[0]);
  const matches = [];
  for (let index = whole.indexOf(text); text && index >= 0; ) {
    const cutsWord = joined(whole.slice(0, index), text) || joined(text, whole.slice(index + text.length));
    if (!cutsWord) matches.push({ index, 0: text });
    index = whole.indexOf(text, index + (cutsWord ? 1 : text.length));
  }
  return spansOf(whole, matches);
}

const namedLike = ({ type, concept, concept_name, parts }) => ({ type, concept, concept_name, parts });
const sameName = (was, now) => sameSpan(was, now) && was.type === now.type && was.concept === now.concept;
const onlyAssertionDiffers = (was, now) => was && sameName(was, now) && was.assertion !== now.assertion;
const hasOldBoundary = (mention, span, was, now) =>
  mention.text === was?.text && !mention.fragments && mention.start - span.start === was.start - now.start;

// Only what was corrected is carried over: a new category must not overwrite a concept that differs
// for a reason. An assertion belongs to its sentence, so it is carried only as the sole correction.
// A mention that was added, or not corrected at all, gives its category and any concept it has.
function corrected(mention, was, now) {
  if (onlyAssertionDiffers(was, now)) return amended(mention, { assertion: now.assertion });
  const whole = !was || sameName(was, now);
  const typed = whole || was.type !== now.type ? retyped(mention, now.type) : mention;
  return (whole ? now.concept : was.concept !== now.concept) ? linked(typed, now.concept, now.concept_name) : typed;
}
