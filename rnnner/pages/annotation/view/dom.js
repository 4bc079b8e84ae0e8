// Making elements and wording messages. Text reaches the page only as text nodes, never as markup.

const QUOTED_CHARACTERS = 40;

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const quoted = (text) => `“${shortened(text)}”`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function fill(parent, nodes) {
  const fragment = new DocumentFragment();
  for (const node of nodes) fragment.append(node);
  parent.replaceChildren(fragment);
}

// A button that is really disabled drops the keyboard's focus.
function offer(id, available) {
  byId(id).setAttribute("aria-disabled", !available);
}

// Both ends stay, since a span's ends are what a curator checks.
function shortened(text) {
  const [chars, half] = [characters(text.replace(/\s+/g, " ")), QUOTED_CHARACTERS / 2];
  return (chars.length > QUOTED_CHARACTERS ? [...chars.slice(0, half), "…", ...chars.slice(1 - half)] : chars).join("");
}

function say(message, className = "") {
  Object.assign(byId("message"), { textContent: message, title: message, className });
}

const refuse = (message) => say(message, "refusal");

// The click that caused a refusal goes on to its own action, whose message must not hide it.
let isPressed = false;
function refuseThroughClick(message) {
  refuse(message);
  if (isPressed) addEventListener("mouseup", () => setTimeout(() => refuse(message)), { once: true });
}

function describeType({ type, score, assertion, context }) {
  return [type, score?.toFixed(2), assertion, context].filter(Boolean).join(" · ");
}

function describeConcept(mention) {
  return [mention.concept, catalogue.nameOf(mention), mention.concept_score?.toFixed(2)].filter(Boolean).join(" · ");
}

function describeMention(mention) {
  return [describeType(mention), describeConcept(mention), mention.long_form].filter(Boolean).join(" · ");
}

// One annotator's mentions in a difference. What the other side has too comes last, to be cut first.
function describeSide({ sides }, side) {
  const describe = (mention) => {
    const twin = sides[1 - side].find((other) => sameSpan(other, mention));
    const name = catalogue.nameOf(mention);
    const shown = { ...mention, concept: name ? `${name} (${mention.concept})` : mention.concept };
    const isShared = (f) => mention[f] === twin?.[f] || (f === "concept" && twin && name && name === catalogue.nameOf(twin));
    const values = (differing) => CHOICES.filter((f) => !isShared(f) === differing).map((f) => shown[f]);
    const text = quoted(mention.text);
    const parts = twin ? [...values(true), text, ...values(false)] : [text, ...values(true)];
    return parts.filter(Boolean).join(" ");
  };
  return sides[side].map(describe).join(", ") || "no mention";
}
