// The corrections of names, as lists for `rnnner tag --always` and `--never`.

const LONGEST_NAME = 32; // tokens, as the lists allow

// Names that the lists would take for one. Up to four capitals match only in capitals.
function nameKey(name) {
  if (name.length <= 4 && name === name.toUpperCase()) return name;
  return searchable(name).replace(/(?<=\S{3})s\b/g, "");
}

// The lines of both lists, and the names that were decided in two ways, which no list can hold.
// A list's names take the model's types, so the mentions of other `types` are not its business.
function correctedNames(store, types) {
  const verdicts = new Map();
  const verdictOn = (text) => {
    const name = text.replace(/\s+/g, " ").trim();
    if (!verdicts.has(nameKey(name))) verdicts.set(nameKey(name), { name, concepts: new Set(), kept: new Set() });
    return verdicts.get(nameKey(name));
  };
  const isName = ({ text, type, fragments }) =>
    types.has(type) && !fragments && WORD_CHARACTER.test(text) && text.match(/[\p{L}\p{N}\p{M}]+|\S/gu).length <= LONGEST_NAME;

  for (const i of store.numbers.filter((i) => store.isTouched(i) || store.isChecked(i))) {
    const [record, current] = [store.documents[i], store.mentions(i)];
    for (const mention of current.filter(isName)) {
      const origin = originIn(inputsOf(record), mention);
      const isNew = !origin || !sameSpan(origin, mention);
      if (isNew) verdictOn(mention.text).always = true;
      // A short form means what each document says, so its concept goes to the long form.
      const verdict = verdictOn((!isNew && mention.long_form) || mention.text);
      if (changedFields(origin, mention).includes("concept")) verdict.concepts.add(mention.concept ?? "-");
      else if (store.isChecked(i) && !isNew) verdict.kept.add(mention.concept);
    }
    // A listed name wins over a shorter mention, so only one that went or shrank must be banned.
    for (const old of record.mentions.filter(isName)) {
      const reaches = (m) => overlap(m, old) && (m.start < old.start || m.end > old.end || sameSpan(m, old));
      if (!current.some((m) => reaches(m) && types.has(m.type))) verdictOn(old.text).never = true;
    }
  }

  const lists = { always: [], never: [], disputed: [] };
  for (const { name, always, never, concepts, kept } of verdicts.values()) {
    const links = new Set([...concepts, ...kept].filter(Boolean));
    if (never) (always || concepts.size || kept.size ? lists.disputed : lists.never).push(name);
    else if (concepts.size && links.size > 1) lists.disputed.push(name);
    else if (always || concepts.size) lists.always.push([name, ...concepts].join("\t"));
  }
  return lists;
}
