// Every document with its present mentions, as the `jsonl` and `pubtator` writers spell them.

const BREAKS = /[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/g;
const oneLine = (text) => text.replace(BREAKS, " "); // one for one, so offsets hold
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function jsonl(record) {
  return JSON.stringify(record).replace(BREAKS, escaped) + "\n";
}

function pubtator({ id, text, title_end, mentions, relations = [] }) {
  const name = id.replace(/[^\S ]|[|\x1c-\x1f\x85]|^ | $/g, "_") || "_";
  const chars = characters(oneLine(text));
  const cut = chars[title_end] === " " && title_end + 1 < chars.length ? title_end : chars.length;
  const rows = mentions.map((m) => {
    const details = [m.type, m.concept || "-", ...(m.parts ? [m.parts] : [])];
    return [m.start, m.end, textOf(chars, m), ...details.map(oneLine)];
  });
  const legible = (relation) => /^\p{L}/u.test(relation[0]) && relation.every((part) => part.trim());
  rows.push(...relations.filter(legible).map((relation) => relation.map(oneLine)));
  return [
    `${name}|t|${chars.slice(0, cut).join("")}`,
    `${name}|a|${chars.slice(cut + 1).join("")}`,
    ...rows.map((row) => [name, ...row].join("\t")),
    "\n",
  ].join("\n");
}

function download(store, format) {
  const records = store.documents.map((record, i) => ({ ...record, mentions: store.mentions(i) }));
  const blob = new Blob(records.map({ jsonl, pubtator }[format]), { type: "text/plain" });
  const link = element("a", { href: URL.createObjectURL(blob), download: `annotations.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const fragmented = format === "pubtator" && records.some((r) => r.mentions.some((m) => m.fragments));
  const caveat = fragmented ? " PubTator holds a discontinuous mention as one span; JSONL keeps its pieces." : "";
  say(`Downloaded ${link.download}, with every document.${caveat}`, fragmented);
}
