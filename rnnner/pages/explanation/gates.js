// Each gate, and the hidden vector, unit by unit along the sentence.

const palette = getComputedStyle(document.body);
const [POSITIVE, NEGATIVE] = ["--positive", "--negative"].map((name) => palette.getPropertyValue(name));

function strip(units) {
  const canvas = html("canvas", { width: 1, height: units.length, style: `height: ${Math.ceil(40 / units.length) * units.length}px` });
  const brush = canvas.getContext("2d");
  units.forEach((value, unit) => {
    brush.fillStyle = value < 0 ? NEGATIVE : POSITIVE;
    brush.globalAlpha = Math.min(1, Math.abs(value));
    brush.fillRect(0, unit, 1, 1);
  });
  canvas.onpointermove = ({ offsetY }) => {
    const unit = Math.max(0, Math.min(units.length - 1, Math.floor((offsetY / canvas.clientHeight) * units.length)));
    canvas.title = `unit ${unit}: ${fixed(units[unit], 3)}`;
  };
  return html("td", {}, canvas, fixed(mean(units)));
}

function showGates() {
  const gates = Object.entries(DATA.gates);
  const sides = DATA.hidden[0].length === 2 ? [" →", " ←"] : [""];
  const rows = sides.flatMap((arrow, side) =>
    [...gates, ["hidden", DATA.hidden]].map(([name, values]) => row(name + arrow, along((t) => strip(values[t][side])))));
  byId("gates").querySelector("h2").textContent = gates.length ? "Gates and the hidden vector" : "The hidden vector";
  byId("on-directions").hidden = sides.length === 1;
  byId("on-gates").hidden = !gates.length;
  byId("on-memory").hidden = !DATA.gates.memory;
  const drawn = DATA.hidden[0][0].length;
  if (drawn < DATA.unit_count) byId("on-units").textContent = `Only the first ${drawn} units are drawn.`;
  addTokenTable("gates", rows);
}

showGates();
