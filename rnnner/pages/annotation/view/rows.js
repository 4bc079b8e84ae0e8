// A list of any length that draws only the rows in view, and is one stop for the Tab key.

class Rows {
  constructor(pane, height, drawRow, onPick) {
    Object.assign(this, { pane, height, drawRow, onPick, values: [], current: null, pressed: null });
    this.sheet = pane.appendChild(element("div", { className: "sheet" }));
    pane.onscroll = () => this.paint();
    // A press can end the typing in a box, which redraws the rows, and then no click follows.
    addEventListener("mouseup", ({ target }) => {
      const { pressed } = this;
      this.pressed = null;
      if (pressed !== null && pane.contains(target)) onPick(pressed);
    });
    pane.onkeydown = (event) => this.onKey(event);
    new ResizeObserver(() => this.paint()).observe(pane);
  }

  // The list follows the current value when that changes, and otherwise stays where it was scrolled.
  show(values, current) {
    const at = values.indexOf(current);
    this.sheet.style.height = `${values.length * this.height}px`;
    if (at >= 0 && current !== this.current) {
      const top = at * this.height;
      this.pane.scrollTop = clamped(this.pane.scrollTop, top + this.height - this.pane.clientHeight, top);
    }
    Object.assign(this, { values, current });
    this.paint();
  }

  paint() {
    const first = Math.max(0, Math.floor(this.pane.scrollTop / this.height) - 5);
    const shown = this.values.slice(first, first + Math.ceil(this.pane.clientHeight / this.height) + 11);
    this.pane.removeAttribute("aria-activedescendant");
    fill(this.sheet, shown.map((value, k) => {
      const row = this.drawRow(value);
      const current = value === this.current;
      row.id = `${this.pane.id}-${first + k}`;
      row.onmousedown = ({ button }) => void (this.pressed = button === 0 ? value : null);
      row.onclick = ({ detail }) => void (detail || this.onPick(value)); // a screen reader's has no press
      Object.assign(row.style, { top: `${(first + k) * this.height}px`, height: `${this.height}px` });
      const aria = { selected: current, current, posinset: first + k + 1, setsize: this.values.length };
      for (const [name, state] of Object.entries(aria)) row.setAttribute(`aria-${name}`, state);
      row.setAttribute("role", "option");
      if (current) this.pane.setAttribute("aria-activedescendant", row.id);
      return row;
    }));
  }

  onKey(event) {
    const page = Math.max(1, Math.floor(this.pane.clientHeight / this.height));
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (!step || !this.values.length) return;
    event.preventDefault();
    this.onPick(this.values[clamped(this.values.indexOf(this.current) + step, 0, this.values.length - 1)]);
  }
}

function row(heading, note, ...details) {
  const top = element("div", {}, element("span", {}, heading), element("small", { className: "note" }, note));
  return element("div", { className: "row" }, top, ...details.map((parts) => element("small", {}, ...parts)));
}
