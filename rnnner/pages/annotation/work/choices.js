// What the curator chose by hand is whatever differs from a document's baseline: the input's
// mentions, overlaid by the edit's `given`, which are those that Apply to all made. A mention that
// was added and then cleared is kept there too, so that its absence counts as a choice.

const CHOICES = ["type", "concept", "assertion"];

function baselineOf(record, { given }) {
  return given.length ? [...record.mentions.filter((m) => !given.some((g) => overlap(g, m))), ...given] : record.mentions;
}

function withGiven(edit, mentions) {
  const kept = edit.given.filter((g) => !mentions.some((m) => overlap(m, g)));
  const slim = (m) => amended({}, Object.fromEntries(["start", "end", "text", ...CHOICES].map((f) => [f, m[f]])));
  return { ...edit, given: [...kept, ...mentions.map(slim)] };
}

// The one of `mentions` that `mention` is a form of, or undefined.
function originIn(mentions, mention) {
  const twins = mentions.filter((m) => sameSpan(m, mention));
  const alike = (m) => CHOICES.filter((f) => m[f] === mention[f]).length;
  return twins.sort((a, b) => alike(b) - alike(a))[0] ?? mentions.find((m) => overlap(m, mention));
}

// Taking an annotator's side corrects nothing, so both sides count as input.
const inputsOf = (record) => [...record.mentions, ...differencesOf(record).flatMap(({ sides }) => sides.flat())];

// Which of CHOICES differ from `origin`. A mention that was cleared and marked anew has lost its
// concept and assertion unasked, and an assertion belongs to its sentence: those count only alone.
function changedFields(origin, mention) {
  if (!origin) return mention.concept ? ["concept"] : [];
  const changed = CHOICES.filter((f) => mention[f] !== origin[f]);
  const isAlone = changed.length === 1 && sameSpan(origin, mention);
  return changed.filter((f) => isAlone || (f !== "assertion" && mention[f] !== undefined));
}
