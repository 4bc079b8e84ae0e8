// Offsets count code points, as in Python. JavaScript strings and the DOM count UTF-16 units,
// which differ after an emoji, so text is only ever cut as an array of characters.

const characters = (text) => Array.from(text);
const pieces = (mention) => mention.fragments ?? [[mention.start, mention.end]];
const textOf = (chars, span) => chars.slice(span.start, span.end).join("");
const overlaps = (mention, span) => pieces(mention).some(([s, e]) => s < span.end && span.start < e);

// The selected part of `container` without the white space at its ends, or null.
function selectedSpan(container, chars) {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  let start = offsetOf(container, range.startContainer, range.startOffset, chars.length);
  let end = offsetOf(container, range.endContainer, range.endOffset, chars.length);
  while (start < end && /\s/.test(chars[start])) start++;
  while (start < end && /\s/.test(chars[end - 1])) end--;
  return start < end ? { start, end } : null;
}

function offsetOf(container, node, offset, length) {
  const before = new Range();
  before.selectNodeContents(container);
  const side = before.comparePoint(node, offset);
  if (side !== 0) return side < 0 ? 0 : length;
  before.setEnd(node, offset);
  return characters(before.toString()).length;
}

function selectSpan(container, chars, span) {
  const point = (offset) => {
    let units = chars.slice(0, offset).join("").length;
    const nodes = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode() && units > nodes.currentNode.length) units -= nodes.currentNode.length;
    return [nodes.currentNode, units];
  };
  getSelection().setBaseAndExtent(...point(span.start), ...point(span.end));
}
