// Wordings and elements that the parts of the summary share.

const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });

// A disease is known by its rank, and a pair by its two ranks, as "1-4".
const DISEASES = new Map(DATA.diseases.map((disease) => [disease.rank, disease]));
const membersOf = (key) => key.split("-").map((rank) => DISEASES.get(Number(rank)));
const pairName = (key) => membersOf(key).map((disease) => disease.name).join(" + ");

let selected = "";

// A button that shows a disease or a pair in the panel of details.
function chooser(key, attributes, ...children) {
  const choice = { "data-key": key, "aria-current": String(key) === selected, onclick: () => select(key) };
  return html("button", { ...attributes, ...choice }, ...children);
}

const bar = (...parts) =>
  html("span", { class: "bar" }, ...parts.map(([kind, share]) => html("span", { class: kind, style: `width: ${100 * share}%` })));
