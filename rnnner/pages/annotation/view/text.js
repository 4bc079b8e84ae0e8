// The open document's text. It is cut into runs wherever anything marked in it starts or ends.
// No mark takes up room (see page.css), so that an edit never moves a word.

// Returns the runs in order, each {start, end, node, box, items}: its text node, the element around
// that if it is marked, and the mentions and open differences that cover it, the shortest first.
function drawText(container, record, chars, { mentions, differences, hits, colours }) {
  const layer = (kind) => (item) => piecesOf(item).map((piece) => ({ ...piece, kind, item }));
  const waiting = [
    ...mentions.flatMap(layer("mention")),
    ...differences.flatMap(layer("difference")),
    ...SIDES.flatMap((name, side) => differences.flatMap((d) => d.sides[side]).flatMap(layer(name))),
    ...hits.flatMap(layer("hit")),
  ].sort((a, b) => b.start - a.start);
  const blocks = blocksOf(record, chars.length);
  const cuts = [...new Set([...blocks.keys(), chars.length, ...waiting.flatMap((s) => [s.start, s.end])])];
  cuts.sort((a, b) => a - b);

  let [block, covering] = [null, []];
  const runs = cuts.slice(1).map((end, k) => {
    const start = cuts[k];
    while (waiting.at(-1)?.start <= start) covering.push(waiting.pop());
    covering = covering.filter((span) => span.end > start).sort((a, b) => a.end - a.start - (b.end - b.start));
    const of = (kind) => covering.filter((span) => span.kind === kind).map((span) => span.item);
    const node = new Text(textOf(chars, { start, end }));
    const box = covering.length ? markedRun(node, end, of, colours) : null;
    block = blocks.get(start) ?? block;
    block.append(box ?? node);
    return { start, end, node, box, items: [...of("mention"), ...of("difference")] };
  });
  fill(container, blocks.values());
  return runs;
}

// By the offset at which it starts, an empty element for the title and for each passage.
function blocksOf(record, length) {
  const [{ title_end }, passages] = [record, sectionsOf(record)];
  const body = title_end === undefined ? 0 : Math.min(title_end + 1, length);
  const starts = [...new Set([0, body, ...passages.map(({ start }) => start)])].filter((start) => start < length);
  const block = (start) => [start, element("div", { className: start < body ? "title" : "" })];
  const blocks = new Map(starts.sort((a, b) => a - b).map(block));
  passages.forEach(({ start, section }, k) => {
    const opensSection = start >= body && section && section !== passages[k - 1]?.section;
    if (opensSection && blocks.has(start)) blocks.get(start).dataset.section = section;
  });
  return blocks;
}

// Where the input's mentions overlap, the shortest gives the colour.
function markedRun(node, end, of, colours) {
  const [mentions, [difference]] = [of("mention"), of("difference")];
  const box = element(mentions.length ? "mark" : "span", {}, node);
  for (const kind of ["hit", "difference", ...SIDES]) box.classList.toggle(kind, of(kind).length > 0);
  box.classList.toggle("nested", mentions.length > 1);
  const sides = difference ? SIDES.map((name, side) => `${name}: ${describeSide(difference, side)}`) : [];
  box.title = [...mentions.map(describeMention), ...sides].join("\n");
  if (mentions.length) box.style.setProperty("--fill", colours.get(mentions[0].type));
  if (mentions[0]?.end === end) {
    const { score, assertion } = mentions[0];
    if (score !== undefined) box.dataset.score = score.toFixed(2);
    const brief = { negated: "no", uncertain: "?" }[assertion]; // a longer label would run into its neighbour's
    if (brief) box.dataset.assertion = node.length < assertion.length ? brief : assertion;
  }
  return box;
}
