// Users' text only ever becomes a text node or an attribute's value, never markup.

const byId = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.onclick = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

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
