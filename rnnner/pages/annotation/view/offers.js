// The list under the concept box. It lies over the text, so that nothing moves, and clear of the message and the lists.

function drawOffers(concepts, highlighted, choose) {
  const [list, box] = [byId("concepts"), byId("concept")];
  fill(list, concepts.map((concept, k) => {
    const { id, name, by, isUnknown } = concept;
    const heading = isUnknown ? `Keep ${quoted(id)} as an id` : name ?? id;
    const node = row(heading, isUnknown ? "unknown" : id, ...(by ? [[by]] : []));
    Object.assign(node, { id: `concepts-${k}`, title: name ?? "", onclick: () => choose(concept) });
    node.setAttribute("role", "option");
    node.setAttribute("aria-selected", k === highlighted);
    return node;
  }));
  list.hidden = !concepts.length;
  box.setAttribute("aria-expanded", !list.hidden);
  if (highlighted < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", `concepts-${highlighted}`);
  if (list.hidden) return;
  const [{ left }, { bottom, right }] = [box, byId("tools")].map((node) => node.getBoundingClientRect());
  Object.assign(list.style, { top: `${bottom + 2}px`, left: `${clamped(left, 0, right - list.offsetWidth - 8)}px` });
  list.children[Math.max(highlighted, 0)].scrollIntoView({ block: "nearest" });
}
