// Documents with their present mentions, as the package's `jsonl` and `pubtator` writers spell them.

const BREAKS = /[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/g;
const oneLine = (text) => text.replace(BREAKS, " "); // one for one, so offsets hold
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function asJsonl(record, edit) {
  const { checked, tagged, unannotated, differences, only, ...own } = record;
  const isEmpty = !edit.current.length && !isChecked(edit);
  const open = openDifferences(record, edit).map(({ start, end }) => [start, end]);
  const progress = {
    ...(isChecked(edit) && { checked: true }),
    ...(isEmpty && (tagged || record.mentions.length) && { tagged: true }), // having no mention is meant
    ...(isEmpty && unannotated && { unannotated }),
    ...(open.length && { open_differences: open }),
  };
  return JSON.stringify({ ...own, mentions: edit.current, ...progress }).replace(BREAKS, escaped) + "\n";
}

function asPubtator({ id, text, title_end, relations = [] }, edit) {
  const name = id.replace(/[^\S ]|[|\x1c-\x1f\x85]|^ | $/g, "_") || "_";
  const chars = characters(oneLine(text));
  const cut = chars[title_end] === " " && title_end + 1 < chars.length ? title_end : chars.length;
  const rows = edit.current.map((m) => {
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

// Whether PubTator holds all that the curator did to a document.
function fitsPubtator(record, edit) {
  const asserted = (mentions) => `${mentions.filter((m) => m.assertion).map((m) => [m.start, m.assertion])}`;
  return !isChecked(edit) && asserted(edit.current) === asserted(record.mentions);
}
