// Drawing. Text reaches the page only as text nodes, never as markup.

const LIST_LENGTH = 200; // documents listed at a time, around the open one
const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function fill(id, nodes) {
  const fragment = new DocumentFragment();
  for (const node of nodes) fragment.append(node);
  byId(id).replaceChildren(fragment);
}

function describe(mention) {
  return [mention.type, mention.score?.toFixed(2), mention.concept].filter(Boolean).join(" \u00b7 ");
}

function drawLegend(colours, onChoose) {
  fill("legend", [...colours].map(([name, colour], i) => {
    const button = element("button", { onclick: () => onChoose(name), ariaLabel: name }, name);
    button.style.background = colour;
    if (i < 9) button.dataset.key = i + 1;
    return button;
  }));
}

// The text is cut wherever a mention or the title starts or ends. Where the input's mentions
// overlap, the shortest gives the colour.
function drawText(chars, titleEnd, mentions, colours, chosen, onChoose) {
  const spans = mentions.flatMap((mention) => pieces(mention).map(([start, end]) => ({ start, end, mention })));
  const bodyStart = titleEnd === undefined ? 0 : Math.min(titleEnd + 1, chars.length);
  const cuts = [...new Set([0, bodyStart, chars.length, ...spans.flatMap((s) => [s.start, s.end])])];
  cuts.sort((a, b) => a - b);
  spans.sort((a, b) => b.start - a.start);
  const title = element("span", { className: "title" });
  const nodes = bodyStart ? [title] : [];
  let covering = [];
  cuts.slice(1).forEach((end, i) => {
    const start = cuts[i];
    while (spans.length && spans.at(-1).start <= start) covering.push(spans.pop());
    covering = covering.filter((span) => span.end > start);
    covering.sort((a, b) => a.end - a.start - (b.end - b.start));
    let node = textOf(chars, { start, end });
    if (covering.length) {
      const { mention } = covering[0];
      node = element("mark", { onclick: () => getSelection().isCollapsed && onChoose(mention) }, node);
      node.title = covering.map((span) => describe(span.mention)).join("\n");
      node.style.background = colours.get(mention.type);
      node.classList.toggle("nested", covering.length > 1);
      node.classList.toggle("chosen", covering.some((span) => span.mention === chosen));
      if (mention.end === end && "score" in mention) node.dataset.score = mention.score.toFixed(2);
    }
    if (start < bodyStart) title.append(node);
    else nodes.push(node);
  });
  fill("text", nodes);
}

function drawMentions(chars, mentions, colours, chosen, onChoose) {
  byId("mention-count").textContent = `${mentions.length} mention${mentions.length === 1 ? "" : "s"}`;
  fill("mentions", mentions.map((mention) => {
    const swatch = element("i", { className: "swatch" });
    swatch.style.background = colours.get(mention.type);
    const detail = element("small", {}, swatch, describe(mention));
    return row(mention === chosen, () => onChoose(mention), textOf(chars, mention), detail);
  }));
}

// `listed` holds the numbers of the documents that match the search.
function drawDocuments(store, listed, open, onOpen) {
  const first = Math.max(0, Math.min(listed.indexOf(open) - LIST_LENGTH / 2, listed.length - LIST_LENGTH));
  const shown = listed.slice(first, first + LIST_LENGTH);
  const rows = shown.map((i) => {
    const { id, text } = store.documents[i];
    const button = row(i === open, () => onOpen(i), id, element("small", {}, text.slice(0, 60)));
    if (store.state(i)) button.dataset.state = store.state(i);
    return button;
  });
  if (shown.length < listed.length || !listed.length) {
    const note = listed.length ? `${first + 1} to ${first + shown.length} of ${listed.length}` : "No documents";
    rows.push(element("p", { className: "note" }, note));
  }
  fill("documents", rows);
}

function row(current, onclick, label, detail) {
  const button = element("button", { className: "row", onclick }, element("span", {}, label), detail);
  button.setAttribute("aria-current", current);
  return button;
}

// Scrolls only the pane that holds the node.
function reveal(paneId, selector) {
  const pane = byId(paneId);
  const box = pane.querySelector(selector)?.getBoundingClientRect();
  const frame = pane.getBoundingClientRect();
  if (box) pane.scrollTop += Math.min(box.top - frame.top, 0) + Math.max(box.bottom - frame.bottom, 0);
}

function say(message, refusal = false) {
  Object.assign(byId("message"), { textContent: message, className: refusal ? "refusal" : "" });
}
