// Finding diseases by any name, wording, id or code. Exact matches come first.

let searchIndex;

// Without accents, signs, a possessive or a plural: "Parkinson’s" is "parkinson".
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/['’‘ʼ`´′]s\b/g, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=.{4})s$/, ""));
}

const sorted = (words) => [...words].sort().join(" ");

// What a disease may be found by, each with its weight among equal matches.
// A name weighs as much as all of its disease's mentions, and a wording as its own.
function textsOf(disease) {
  const codes = Object.entries(disease.codes).flatMap(([kind, own]) => own.flatMap((code) => [code, `${kind}:${code}`]));
  const ids = disease.concept ? [disease.concept, disease.concept.replace(/^\w+:/, ""), ...codes] : [];
  const names = [disease.name, ...ids].map((text) => [text, disease.concept ? Math.max(disease.mentions, disease.family.documents) : 0]);
  return [...names, ...disease.wordings].map(([text, weight]) => {
    const words = wordsOf(text);
    return { text, weight, words, key: sorted(words) };
  });
}

// The same words; all its words whole; their beginnings; or, for longer words, any part. 0 is no match.
function closeness(words, key, entry) {
  if (entry.key === key) return 4;
  if (!words.every((word) => entry.key.includes(word))) return 0;
  if (words.every((word) => entry.words.includes(word))) return 3;
  const begins = (word) => entry.words.some((other) => other.startsWith(word));
  return words.every(begins) ? 2 : words.every((word) => word.length > 3 || begins(word)) ? 1 : 0;
}

// Each disease that fits, with the text that fitted best.
function search(query) {
  searchIndex ??= [...DISEASES.values()].map((disease) => [disease, textsOf(disease)]);
  const words = wordsOf(query), key = sorted(words), found = [];
  for (const [disease, entries] of words.length ? searchIndex : []) {
    let best = { disease, level: 0, weight: 0 };
    for (const entry of entries) {
      const level = closeness(words, key, entry);
      if (level > best.level) best = { disease, level, text: entry.text, weight: 0 };
      if (level === best.level) best.weight += entry.weight;
    }
    if (best.level) found.push(best);
  }
  return found.sort((a, b) => b.level - a.level || b.weight - a.weight || a.disease.rank - b.disease.rank);
}
