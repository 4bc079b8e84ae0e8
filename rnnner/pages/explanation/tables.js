// Tables with a column for each token.

const CHARACTERS = [...DATA.text]; // offsets count code points
const OPENERS = new Set(DATA.offsets); // the tokens that start a sentence
const WIDTHS = DATA.tokens.map((token, t) => // in pixels, for the token and its likely tags
  Math.min(160, 12 + Math.max(62, 9 * token.length, ...DATA.paths.map(({ tags }) => 7 * tags[t].length))));

const fixed = (value, digits = 2) => (value === null ? "×" : value.toFixed(digits).replace(/^-(?=[0.]*$)/, "").replace("-", "−"));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const largest = (rows) => rows.flat().reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);

// A colour for a value from -1 to 1, on which text stays readable.
const shade = (value) =>
  `color-mix(in srgb, var(--${value < 0 ? "negative" : "positive"}) ${(60 * Math.abs(value)).toFixed(1)}%, var(--paper))`;

const row = (label, cells) => html("tr", {}, html("th", { scope: "row" }, label), ...cells);

function table(headings, rows) {
  const head = html("thead", {}, html("tr", {}, html("th", {}), ...headings));
  return html("div", { class: "scrolls", tabindex: 0 }, html("table", {}, head, html("tbody", {}, ...rows)));
}

// `cell(t)` makes token t's cell.
const along = (cell) =>
  DATA.tokens.map((_, t) => {
    const made = cell(t);
    made.classList.toggle("opens", t > 0 && OPENERS.has(t));
    made.dataset.token = t;
    return made;
  });

const tokenTables = [];

function addTokenTable(section, rows) {
  const added = table(along((t) => html("th", { scope: "col", style: `width: ${WIDTHS[t]}px` }, DATA.tokens[t])), rows);
  added.onscroll = () => tokenTables.forEach((other) => other !== added && (other.scrollLeft = added.scrollLeft));
  tokenTables.push(added);
  byId(section).append(added);
}

// A table that scrolls sideways cannot have a sticky head, so the words are moved to stay in view.
addEventListener("scroll", () => {
  for (const table of tokenTables) {
    const head = table.querySelector("thead");
    const room = table.clientHeight - 2 * head.offsetHeight;
    head.style.translate = `0 ${Math.max(0, Math.min(room, -table.getBoundingClientRect().top))}px`;
  }
});
