// The scrolling pane with the text in it: from offsets to places on the screen, and back.

const clamped = (value, low, high) => Math.max(low, Math.min(value, high));

class Reader {
  constructor(pane, text) {
    Object.assign(this, { pane, text, runs: [] });
  }

  get length() {
    return this.runs.at(-1)?.end ?? 0;
  }

  draw(record, chars, marked) {
    const { scrollTop } = this.pane;
    this.runs = drawText(this.text, record, chars, marked);
    this.pane.scrollTop = scrollTop;
  }

  outline(item) {
    for (const { box, items } of this.runs) box?.classList.toggle("chosen", items.includes(item));
  }

  focus() {
    this.pane.focus({ preventScroll: true });
  }

  itemAt(x, y) {
    const target = document.elementFromPoint(x, y);
    return this.runs.find((run) => run.box === target)?.items[0];
  }

  rangeOf({ start, end }) {
    const point = (run, offset) => [run.node, characters(run.node.data).slice(0, offset - run.start).join("").length];
    const range = new Range();
    if (!this.runs.length) return range;
    range.setStart(...point(this.runs.find((run) => start < run.end) ?? this.runs.at(-1), start));
    if (start < end) range.setEnd(...point(this.runs.find((run) => end <= run.end), end));
    return range;
  }

  // The box of a span's first character.
  boxOf({ start }) {
    const first = clamped(start, 0, this.length - 1);
    return this.rangeOf({ start: first, end: first + 1 }).getBoundingClientRect();
  }

  offsetOf(node, offset) {
    const before = new Range();
    before.selectNodeContents(this.text);
    const side = before.comparePoint(node, offset);
    if (side !== 0) return side < 0 ? 0 : this.length;
    before.setEnd(node, offset);
    return characters(before.toString()).length;
  }

  // A point outside the visible text counts as the nearest point inside it.
  offsetAt(x, y) {
    const [pane, text] = [this.pane, this.text].map((node) => node.getBoundingClientRect());
    const point = [
      clamped(x, text.left + 1, text.right - 1),
      clamped(y, Math.max(pane.top, text.top) + 2, Math.min(pane.bottom, text.bottom) - 2),
    ];
    const caret = document.caretPositionFromPoint?.(...point);
    if (caret) return this.offsetOf(caret.offsetNode, caret.offset);
    const range = document.caretRangeFromPoint?.(...point); // Safari
    return range ? this.offsetOf(range.startContainer, range.startOffset) : 0;
  }

  // The offset nearest to the span's start on the next line that has text, up or down.
  offsetOnNextLine(span, step) {
    const from = this.boxOf(span);
    const onLineOf = (box) => (offset) => Math.abs(this.boxOf({ start: offset }).bottom - box.bottom) < box.height / 2;
    const chars = characters(this.text.textContent);
    const wordAfter = (offset) => nextEdge(chars, offset, step, "start");
    let at = span.start;
    while (at !== null && onLineOf(from)(at)) at = wordAfter(at);
    if (at === null) return null;
    const line = [];
    for (const onLine = onLineOf(this.boxOf({ start: at })); at !== null && onLine(at); at = wordAfter(at)) line.push(at);
    const distance = (offset) => Math.abs(this.boxOf({ start: offset }).left - from.left);
    return line.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  // A line that the pane's edge cuts is in view, since the pointer can reach it.
  shows(span) {
    const pane = this.pane.getBoundingClientRect();
    const inView = ({ top, bottom }) => pane.top < bottom && top < pane.bottom;
    return [span.start, Math.max(span.start, span.end - 1)].some((start) => inView(this.boxOf({ start })));
  }

  // For edits, which must not move the text under the pointer.
  keepInView(span) {
    if (!this.shows(span)) this.reveal(span);
  }

  // Scrolls only if the span is not wholly in view, and then leaves some lines around it.
  reveal(span) {
    const pane = this.pane.getBoundingClientRect();
    const [{ top }, { bottom }] = [span.start, Math.max(span.start, span.end - 1)].map((start) => this.boxOf({ start }));
    if (top < pane.top || bottom > pane.bottom) this.pane.scrollTop += top - pane.top - pane.height / 3;
  }

  // The part of the browser's selection that is in the text, or null.
  selected() {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    if (!range || range.collapsed || !range.intersectsNode(this.text)) return null;
    const start = this.offsetOf(range.startContainer, range.startOffset);
    return { start, end: this.offsetOf(range.endContainer, range.endOffset) };
  }

  select(span) {
    if (!span) return getSelection().removeAllRanges();
    const range = this.rangeOf(span);
    getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  }
}
