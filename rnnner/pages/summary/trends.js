// Documents by year. Each chart has its own scale, so a rare disease reads as well as a common one.

const CHARTS = 6, MOST_COLUMNS = 40;

const allYears = () => Object.keys(HEAD.years).map(Number);
const hasTrends = () => allYears().length > 1 && HEAD.totals.documents_with_disease > 0;

// The periods of a chart: single years, unless there are too many to draw.
function periods() {
  const first = allYears()[0], last = allYears().at(-1);
  const length = [1, 2, 5, 10, 20].find((years) => (last - first + 1) / years <= MOST_COLUMNS);
  return Array.from({ length: Math.ceil((last - first + 1) / length) }, (_, i) => {
    const to = last - i * length;
    return Array.from({ length }, (_, k) => to - length + 1 + k).filter((year) => year >= first);
  }).reverse();
}

function trendChart(name, years) {
  const asShare = byId("trend-measure").value === "share", written = asShare ? percent : number;
  const sum = (period, counts) => period.reduce((total, year) => total + (counts[year] ?? 0), 0);
  const columns = periods().map((period) => {
    const [count, all] = [sum(period, years), sum(period, HEAD.years)];
    const label = [...new Set([period[0], period.at(-1)])].join("–");
    return { value: asShare ? count / (all || 1) : count, title: `${name}, ${label}: ${number(count)} of ${plural(all, "document")}` };
  });
  const highest = Math.max(...columns.map(({ value }) => value));
  const length = periods().at(-1).length, unit = asShare ? "of documents" : length > 1 ? `in ${length} years` : "in a year";
  const column = ({ value, title }) => html("span", { title }, html("span", { style: `height: ${(100 * value) / (highest || 1)}%` }));
  const ends = [allYears()[0], allYears().at(-1)].map((year) => html("span", {}, String(year)));
  return html(
    "span",
    { class: "chart", role: "img", "aria-label": `${name} by year, up to ${written(highest)}` },
    html("span", { class: "peak" }, `${written(highest)} ${unit}`),
    html("span", { class: "columns" }, ...columns.map(column)),
    html("span", { class: "ends" }, ...ends),
  );
}

function drawTrends() {
  byId("trends").hidden = !hasTrends();
  if (!hasTrends()) return;
  const scopes = [...new Set([...choice, ...mentioned().slice(0, CHARTS).map((disease) => disease.own)])];
  const hadFocus = byId("lines").contains(document.activeElement);
  fill(byId("lines"), scopes.filter((scope) => scope.documents).slice(0, CHARTS).map((scope) => chooser(
    [scope],
    { class: `plain trend${choice.includes(scope) ? " current" : ""}` },
    html("span", { class: "label" }, html("span", { class: "name" }, scope.disease.name), scope.kind === "family" && tag("with subtypes")),
    trendChart(scope.disease.name, scope.years),
  )));
  if (hadFocus) byId("lines").firstChild.focus({ preventScroll: true });
}
