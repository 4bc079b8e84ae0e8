// What the reader has chosen, and the ways to choose. A choice is one scope, or the two of a pair.
// It is kept in the address, as "#family=MESH:D009369&disease=MESH:D001249", so a link or a reload keeps it.

let choice = [], chooserKey = null, chooserList = null;

const idOf = (disease) => disease.concept ?? `|${disease.name}`;
const addressOf = (scopes) => scopes.map(({ kind, disease }) => `${kind}=${encodeURIComponent(idOf(disease).toWellFormed?.() ?? idOf(disease)).replaceAll("%3A", ":")}`).join("&");
const nameOf = (scopes) => scopes.map(({ disease }) => disease.name).join(" + ");

function choiceInAddress() {
  const scopes = [...new URLSearchParams(location.hash.slice(1))].slice(0, 2).map(([kind, id]) => {
    const disease = [...DISEASES.values()].find((other) => idOf(other) === id);
    return kind === "family" ? disease?.family : disease?.own;
  });
  return scopes.every(Boolean) ? scopes : [];
}

// From the keyboard the focus goes to the details, and Escape brings it back.
function choose(scopes, event) {
  const list = event.currentTarget.closest("main [data-arrows]");
  if (list) [chooserKey, chooserList] = [addressOf(scopes), list];
  if (location.hash.slice(1) !== addressOf(scopes)) location.hash = addressOf(scopes);
  show(scopes);
  byId("panel").classList.add("open");
  if (!event.detail || !list) byId("panel").focus({ preventScroll: true });
}

function leavePanel() {
  byId("panel").classList.remove("open");
  if (!byId("panel").contains(document.activeElement) && document.activeElement !== document.body) return;
  const buttons = [...(chooserList?.querySelectorAll("button") ?? [])];
  (buttons.find((button) => button.dataset.key === chooserKey) ?? byId("search")).focus({ preventScroll: true });
}

function chooser(scopes, attributes, ...children) {
  const key = addressOf(scopes);
  return html("button", { "data-key": key, "aria-current": key === addressOf(choice), onclick: (event) => choose(scopes, event), ...attributes }, ...children);
}

// A list is one stop for the Tab key, and the arrows move within it.
function fill(list, nodes) {
  list.replaceChildren(...nodes);
  makeTabStop(list, list.querySelector('[aria-current="true"]') ?? list.querySelector("button"));
}

function makeTabStop(list, stop) {
  for (const button of list.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

function moveInList(event) {
  const list = event.target.closest("[data-arrows]");
  if (!list || event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey) return;
  const buttons = [...list.querySelectorAll("button")], at = buttons.indexOf(event.target);
  const to = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}

const bar = (...parts) =>
  html("span", { class: "bar" }, ...parts.map(([kind, share]) => html("span", { class: kind, style: `width: ${100 * share}%` })));
const tag = (text) => html("span", { class: "tag" }, text);
const quiet = (text) => html("p", { class: "quiet" }, text);
