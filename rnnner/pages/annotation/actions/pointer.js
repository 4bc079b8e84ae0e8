// Selecting with the pointer. The page follows a drag itself: left to the browser, one that strays
// into a side panel selects the rest of the text.

const DRAG_PIXELS = 3; // a hand that moves less than this has clicked

let mirrored = null; // the browser's selection when it last agreed with `place.span`

function onPress(press) {
  const onScrollbar = press.clientX - reader.pane.getBoundingClientRect().left >= reader.pane.clientWidth;
  if (press.button !== 0 || onScrollbar || press.target.closest("label")) return;
  press.preventDefault();
  const unitAt = (event) => {
    const offset = reader.offsetAt(event.clientX, event.clientY);
    return press.detail > 1 ? wordAt(place.chars, offset) : between(offset, offset);
  };
  reader.focus(); // which commits a concept that was being typed
  const first = press.shiftKey && place.at ? between(place.anchor, place.anchor) : unitAt(press);
  const selectTo = (event) => {
    const last = unitAt(event);
    const span = { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
    place.select(span, last.start < first.start ? span.end : span.start);
    showPlace();
  };
  const item = reader.itemAt(press.clientX, press.clientY);
  if (item && press.detail < 2 && !press.shiftKey) {
    place.choose(item);
    showPlace();
  } else selectTo(press);

  let dragging = false;
  const follow = (event) => {
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= DRAG_PIXELS;
    if (dragging && event.buttons) selectTo(event);
  };
  addEventListener("mousemove", follow);
  addEventListener("mouseup", () => removeEventListener("mousemove", follow), { once: true });
}

// The browser's selection shows `place.span`. While a box is typed in, the selection is the box's.
function mirrorSelection() {
  if (!document.activeElement.matches("input:not([type=checkbox])")) reader.select(place.span);
  mirrored = reader.selected();
}

// Takes over a selection that the browser made: by touch, by caret browsing or by its own search.
function adoptSelection() {
  const span = reader.selected();
  if (!span || (mirrored && sameSpan(span, mirrored))) return;
  mirrored = span;
  place.select(span);
  reader.outline(null);
  drawFields();
  sayWhatIsChosen();
}
