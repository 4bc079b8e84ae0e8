// A mention is an object of JSONL. Neither it nor a list of mentions is ever changed in place, so
// the history can hold them as they are. A score goes when what it was given for changes.

const ASSERTIONS = ["affirmed", "negated", "uncertain"];

// `compute`, run once for each object.
function cached(compute) {
  const results = new WeakMap();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key);
}

const signature = cached((mention) => JSON.stringify(mention, Object.keys(mention).sort()));
const listSignature = cached((mentions) => mentions.map(signature).sort().join());
const sameMentions = (a, b) => a === b || Boolean(a && b && listSignature(a) === listSignature(b));
const doubtOf = (mention) => Math.min(mention.score ?? 1, mention.concept_score ?? 1);

// The mentions that `others` lacks. Of two that are alike, one in `others` answers for only one.
function lacking(mentions, others) {
  const unmatched = new Map();
  for (const key of others.map(signature)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return mentions.filter((mention) => {
    const count = unmatched.get(signature(mention));
    if (count) unmatched.set(signature(mention), count - 1);
    return !count;
  });
}

const exchanged = (mentions, removed, added) => [...lacking(mentions, removed), ...added].sort(bySpan);

// A field that is given null or undefined is removed.
function amended(mention, fields) {
  return Object.fromEntries(Object.entries({ ...mention, ...fields }).filter(([, value]) => value != null));
}

function retyped(mention, type) {
  return type === mention.type ? mention : amended(mention, { type, score: null });
}

function linked(mention, concept, concept_name, codes) {
  return concept === mention.concept ? mention : amended(mention, { concept, concept_name, codes, concept_score: null });
}

// The mention on another span of `record`. A discontinuous one keeps the gaps that are left inside.
function placed(mention, record, { start, end }, text) {
  const kept = mention.fragments?.filter((piece) => piece[0] < end && start < piece[1]) ?? [];
  const fragments = kept.map((piece, k) => [k ? piece[0] : start, k < kept.length - 1 ? piece[1] : end]);
  const span = { start, end, text };
  return amended({ ...span, ...mention }, {
    ...span, // named twice, so that a new mention lists it first, as the writers do
    fragments: fragments.length > 1 ? fragments : null,
    section: sectionAt(record, start) ?? mention.section,
    score: null,
    concept_score: null,
  });
}

// With no section, a passage's kind stands for one.
const sectionsOf = ({ passages = [], sections = [] }) =>
  passages.map(([start, end, kind], k) => ({ start, end, section: sections[k] || kind }));

// A document whose own mentions name no section is left that way.
function sectionAt(record, offset) {
  if (record.mentions.length && !record.mentions.some((mention) => mention.section)) return null;
  return sectionsOf(record).find(({ start, end }) => start <= offset && offset < end)?.section || null;
}

// Why a value from a file or from storage is no mention of this text, or null if it is one.
function faultOf(value, chars) {
  const fits = (start, end) => [start, end].every(Number.isInteger) && 0 <= start && start <= end && end <= chars.length;
  if (!fits(value?.start, value?.end)) return "a mention's offsets are not within the text";
  const where = `the mention at ${value.start}-${value.end}`;
  if (value.text !== textOf(chars, value)) return `${where} does not quote the text there`;
  if (typeof value.type !== "string" || !value.type.trim()) return `${where} has no type`;
  const kinds = {
    number: ["score", "concept_score"],
    string: ["concept", "concept_name", "parts", "long_form", "section", "context"],
  };
  for (const [kind, names] of Object.entries(kinds)) {
    const wrong = names.find((name) => value[name] != null && typeof value[name] !== kind);
    if (wrong) return `the ${wrong} of ${where} is not a ${kind}`;
  }
  if (value.assertion != null && !ASSERTIONS.includes(value.assertion)) return `${where} has an unknown assertion`;
  const fragments = value.fragments ?? [[value.start, value.end]];
  const inside = (piece) => fits(piece?.[0], piece?.[1]) && value.start <= piece[0] && piece[1] <= value.end;
  return Array.isArray(fragments) && fragments.length && fragments.every(inside) ? null : `${where} has bad fragments`;
}
