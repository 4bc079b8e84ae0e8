// The concepts that can be chosen. A concept is {id, name}. The page is given:
//
//   names        by each id of its mentions, as they spell it, the concept's name
//   candidates   by a mention's long form or text, the linker's [id, name] pairs, likeliest first
//   table        the vocabulary, gzipped, in base 64: for each concept a line of its ids, its name,
//                and the CRC-32s of its synonyms, which can therefore be found only whole

const MOST_OFFERED = 30;
const ID_JOINERS = /\s*[|+,;]\s*/;

const spelt = (letter) => ` ${{ α: "alpha", β: "beta", γ: "gamma", δ: "delta", ε: "epsilon" }[letter]} `;

// Blind to letter case, accents, signs and possessives. Each word has a space before it.
function searchable(text) {
  const bare = /^[ -~]*$/.test(text) ? text : text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[α-ε]/gu, spelt);
  return ` ${bare.toLowerCase().replace(/['’]s\b/g, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
}

// As the linker hashes a name.
function synonymHash(form) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(form.trim())) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16);
}

const idKey = (id) => id.trim().toUpperCase().replace(/^([A-Z]+)_(?=\d+$)/, "$1:").replace(/:\s+/, ":");

class Catalogue {
  constructor({ names, candidates, table }, documents) {
    this.names = new Map(Object.entries(names));
    this.candidates = new Map(Object.entries(candidates));
    this.wordings = new Map(); // by id, what the page's mentions call the concept
    for (const { concept, concept_name, concept_score, long_form, text } of documents.flatMap(inputsOf).filter((m) => m.concept)) {
      if (concept_name || !this.names.has(concept)) this.names.set(concept, concept_name);
      if (concept_score < DOUBTFUL_BELOW) continue;
      this.wordings.set(concept, (this.wordings.get(concept) ?? new Set()).add(long_form ?? text));
    }
    this.table = null;
    this.ready = unpacked(table).then((text) => (this.table = text));
  }

  nameOf({ concept, concept_name }) {
    return concept_name ?? this.names.get(concept);
  }

  // The vocabulary's concepts, then the page's own that it lacks. Made at the first search.
  get entries() {
    if (this.made) return this.made;
    const entry = (ids, name, hashes = "") => {
      const keys = ids.map(idKey).flatMap((key) => [key, key.slice(key.indexOf(":") + 1)]);
      const names = [name ?? "", ...(this.wordings.get(ids[0]) ?? [])];
      return { id: ids[0], name, names, keys, forms: names.map(searchable), hashes: ` ${hashes} ` };
    };
    const entries = (this.table ?? "").split("\n").filter(Boolean).map((line) => {
      const [ids, name, hashes] = line.split("\t");
      return entry(ids.split("|"), name, hashes);
    });
    const known = new Set(entries.flatMap(({ keys }) => keys));
    for (const [id, name] of this.names) {
      const isKnown = id.split(ID_JOINERS).every((part) => known.has(idKey(part)));
      if (!isKnown && id !== "-1") entries.push(entry([id], name));
    }
    if (this.table !== null) this.made = entries;
    return entries;
  }

  candidatesOf({ long_form, text }) {
    return (this.candidates.get(long_form ?? text) ?? []).map(([id, name]) => ({ id, name }));
  }

  // The concepts that have exactly this id, or else this name, or else this synonym.
  // Several ids with bars between them are one composite concept.
  exactly(typed) {
    const withId = (id) => this.entries.filter(({ keys }) => keys.includes(id));
    const [form, parts] = [searchable(typed), typed.split(ID_JOINERS).map((id) => withId(idKey(id)))];
    if (parts.length > 1 && parts.every((found) => found.length === 1)) {
      return [{ id: parts.map(([c]) => c.id).join("|"), name: parts.map(([c]) => c.name ?? "").join("|") }];
    }
    const hash = ` ${synonymHash(form)} `;
    const named = this.entries.filter(({ name, forms }) => name && forms[0] === form);
    const synonymous = this.entries.filter(({ hashes }) => hashes.includes(hash));
    return [withId(idKey(typed)), named, synonymous].find((found) => found.length) ?? [];
  }

  // The concepts with an id that starts so, or a name that has a word for each typed one to start.
  // Exact matches come first, then `favoured` ids, then the shortest names. `by` is the name that
  // matched, if it is not the concept's own.
  search(typed, favoured = []) {
    const [form, key] = [searchable(typed), idKey(typed)];
    const words = form.match(/ \S+/g) ?? [];
    const mayBeId = /\d|:/.test(key) && !key.includes(" ");
    const [hash, found] = [` ${synonymHash(form)} `, []];
    for (const entry of words.length ? this.entries : []) {
      let [cost, by] = entry.hashes.includes(hash) ? [-1999, typed] : [Infinity, null];
      if (mayBeId && entry.keys.some((own) => own.startsWith(key))) cost = entry.keys.includes(key) ? -2000 : Math.min(cost, 0);
      entry.forms.forEach((own, k) => {
        if (!words.every((word) => own.includes(word))) return;
        const length = own === form && !k ? -2000 : own.length + (own.startsWith(form) ? 0 : 5) + (k ? 8 : 0);
        if (length < cost) [cost, by] = [length, k ? entry.names[k] : null];
      });
      if (cost === Infinity) continue;
      const rank = favoured.indexOf(entry.id);
      found.push({ id: entry.id, name: entry.name, by, cost: rank < 0 ? cost : Math.min(cost, rank - 1000) });
    }
    return found.sort((a, b) => a.cost - b.cost).slice(0, MOST_OFFERED);
  }

  // The linker's other candidates come first, and with nothing typed, the mention's own words follow.
  offers(typed, mention) {
    const others = this.candidatesOf(mention).filter(({ id }) => id !== mention.concept);
    if (typed) return this.search(typed, others.map(({ id }) => id));
    const shown = [mention.concept, ...others.map(({ id }) => id)];
    return [...others, ...this.search(mention.long_form ?? mention.text).filter(({ id }) => !shown.includes(id))];
  }
}

function unpacked(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length).map((_, k) => packed.charCodeAt(k));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}
