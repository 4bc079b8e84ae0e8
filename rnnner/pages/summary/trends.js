// A line for each of the commonest diseases, and for those that are selected.

const YEARS = Object.keys(DATA.years).map(Number);
const COMMONEST_LINES = 5;

// A round distance between about `count` ticks.
function tickStep(range, count) {
  const power = 10 ** Math.floor(Math.log10(range / count));
  return power * [1, 2, 5, 10].find((factor) => factor * power * count >= range);
}

function drawTrends() {
  byId("trends").hidden = YEARS.length < 2 || !DATA.totals.documents_with_disease;
  if (byId("trends").hidden) return;
  const current = membersOf(selected);
  const commonest = DATA.diseases.slice(0, COMMONEST_LINES + 1 - current.length);
  const diseases = [...new Set([...commonest, ...current])].filter((disease) => disease.years && disease.documents);
  const asShare = byId("trend-measure").value === "share";
  // A year without documents has a count of 0, but no share.
  const first = YEARS[0], span = YEARS.at(-1) - first;
  const years = asShare ? YEARS : Array.from({ length: span + 1 }, (_, i) => first + i);
  const valueOf = (disease, year) => (disease.years[year] ?? 0) / (asShare ? DATA.years[year] : 1);
  const highest = Math.max(0, ...diseases.flatMap((disease) => YEARS.map((year) => valueOf(disease, year)))) || 1;
  const step = Math.max(tickStep(highest, 5), asShare ? 0 : 1), steps = Math.ceil(highest / step - 1e-9);

  const width = byId("lines").clientWidth, height = 220, left = 48, right = 18, top = 10, bottom = 24;
  const x = (year) => left + ((year - first) / span) * (width - left - right);
  const y = (value) => top + (1 - value / (steps * step)) * (height - top - bottom);
  const chart = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Documents by year" });
  for (let i = 0; i <= steps; i++) {
    const at = y(i * step);
    chart.append(
      svg("line", { class: "grid", x1: left, x2: width - right, y1: at, y2: at }),
      svg("text", { x: left - 8, y: at + 4, "text-anchor": "end" }, (asShare ? percent : number)(i * step)),
    );
  }
  const yearStep = Math.max(1, tickStep(span, Math.max(2, Math.floor(width / 60))));
  for (let year = Math.ceil(first / yearStep) * yearStep; year <= first + span; year += yearStep) {
    chart.append(svg("text", { x: x(year), y: height - 6, "text-anchor": "middle" }, String(year)));
  }
  diseases.forEach((disease, i) => {
    const points = years.map((year) => [x(year), y(valueOf(disease, year))]);
    const dots = years.map((year, k) => svg(
      "circle",
      { cx: points[k][0], cy: points[k][1], r: years.length > 30 ? 2 : 3 },
      svg("title", {}, `${disease.name}, ${year}: ${number(disease.years[year] ?? 0)} of ${plural(DATA.years[year] ?? 0, "document")}`),
    ));
    const attributes = { class: `series${current.includes(disease) ? " current" : ""}`, style: `color: var(--s${i})`, onclick: () => select(disease.rank) };
    chart.append(svg("g", attributes, svg("polyline", { points: points.join(" ") }), ...dots));
  });
  byId("lines").replaceChildren(chart);
  byId("line-keys").replaceChildren(...diseases.map((disease, i) => chooser(
    disease.rank,
    { class: "plain" },
    html("span", { class: "key", style: `background: var(--s${i})` }),
    html("span", { class: "name" }, disease.name),
  )));
}
