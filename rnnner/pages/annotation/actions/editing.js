// Changing the mentions of the open document.

const NOTHING_CHOSEN = "Select some text or click a mention first.";

// Every change to the work passes through here, so Undo covers it. `name` starts in lower case.
function commit(name, edits, { remark = "", category } = {}) {
  steps.take({ name, category, shown: place.document }, edits);
  place.recover();
  draw();
  say(`${name[0].toUpperCase()}${name.slice(1)}.${remark && ` ${remark}`}`);
}

function putMention(name, old, mention) {
  const edit = withMentions(place.record, place.edit, old ? [old] : [], [mention]);
  const open = openDifferences(place.record, edit).find((d) => answerTo(d, place.record, [mention]).length);
  const rest = open && unanswered(open, place.record, edit.current).map((m) => quoted(m.text)).join(", ");
  place.cleared = null;
  place.choose(mention);
  const remark = rest ? `The difference is still open for ${rest}: go there (M), and mark or clear it.` : "";
  commit(name, [[place.document, edit]], { remark });
  reader.keepInView(mention);
}

const placedHere = (mention, span) => placed(mention, place.record, span, textOf(place.chars, span));

// Of a difference that is answered in part, the next part; else all of the item.
function openPartOf(item) {
  const isBegun = item?.sides && answerTo(item, place.record, place.mentions).length;
  return isBegun ? unanswered(item, place.record, place.mentions)[0] : item;
}

function categorise(type) {
  const { mention, covered } = place;
  const span = place.span ?? openPartOf(place.item);
  if (!span) return refuse(NOTHING_CHOSEN);
  if (mention?.type === type) {
    place.choose(mention);
    showPlace();
    reader.keepInView(mention);
    return say(`${quoted(mention.text)} is ${type} already.`);
  }
  if (mention) return putMention(`made ${quoted(mention.text)} ${type}`, mention, retyped(mention, type));
  if (covered.length === 1 && covered[0].type === type) return moveTo(covered[0], span);
  if (covered.length === 1) {
    return refuse(`Mentions may not overlap. Move boundary (B) puts ${quoted(covered[0].text)} on the selection.`);
  }
  if (covered.length) return refuse(`Mentions may not overlap: the selection touches ${covered.length}.`);
  const proposed = place.difference?.sides.flat().find((other) => sameSpan(other, span));
  const added = placedHere({ ...proposed, type }, span);
  putMention(`added ${quoted(added.text)} as ${type}`, null, added);
}

// Overlaps that the input had may stay, but none is made.
function moveTo(mention, span) {
  const moved = placedHere(mention, span);
  const clash = place.mentions.find((other) => other !== mention && overlap(other, moved) && !overlap(other, mention));
  if (clash) return refuse(`Mentions may not overlap: clear ${quoted(clash.text)} first.`);
  putMention(`changed ${quoted(mention.text)} to ${quoted(moved.text)}`, mention, moved);
}

function moveToSelection() {
  const { span, covered, mention } = place;
  if (!span || mention || !covered.length) return refuse("Select the words that a mention should cover instead.");
  if (covered.length > 1) return refuse(`The selection touches ${covered.length} mentions: clear all but one first.`);
  moveTo(covered[0], span);
}

// Grows or shrinks the chosen mention, or else the selection.
function moveEdge(edge, step, byCharacter) {
  const from = place.mention ?? place.span ?? place.item;
  if (!from) return refuse(NOTHING_CHOSEN);
  const offset = nextEdge(place.chars, from[edge], step, edge, byCharacter);
  const span = { start: from.start, end: from.end, [edge]: offset };
  if (offset === null || span.start >= span.end) return refuse(`The ${edge} cannot move further that way.`);
  if (!place.mention) return goToSpan(span);
  moveTo(place.mention, span);
  reader.keepInView(edge === "start" ? between(offset, offset) : between(offset - 1, offset));
}

// The selection stays, so that it can be given a category next.
function clearMentions() {
  const { covered, item } = place;
  const doomed = item?.sides ? [item] : covered;
  if (!doomed.length) return refuse("Select or click a mention to clear.");
  const unseen = doomed.filter((span) => !reader.shows(span));
  if (unseen.length) return showBeforeClearing(doomed, unseen);
  if (item?.sides) {
    const answers = answerTo(item, place.record, place.mentions);
    return settle(item, answers, answers.length ? "your answer and no more" : "neither side");
  }
  place.cleared = covered.length === 1 ? covered[0] : null;
  if (item) place.rest(item);
  const names = covered.slice(0, 2).map((mention) => quoted(mention.text)).join(", ") + (covered[2] ? ", …" : "");
  const ownMentions = covered.filter((m) => !originIn(baselineOf(place.record, place.edit), m));
  const edit = withGiven(withMentions(place.record, place.edit, covered, []), ownMentions);
  commit(`cleared ${counted(covered.length, "mention")}: ${names}`, [[place.document, edit]]);
}

function showBeforeClearing(doomed, unseen) {
  if (doomed.length > 1) {
    return refuse(`Nothing was cleared: ${unseen.length} of the ${doomed.length} selected mentions are off screen.`);
  }
  reader.reveal(doomed[0]);
  refuse(`${quoted(textOf(place.chars, doomed[0]))} was off screen. Clear again to remove it.`);
}

function setAssertion(assertion) {
  const { mention } = place;
  if (!mention) return refuse(NOTHING_CHOSEN);
  const text = quoted(mention.text);
  const name = assertion ? `marked ${text} as ${assertion}` : `took the assertion off ${text}`;
  putMention(name, mention, amended(mention, { assertion: assertion || null }));
}

const nextAssertion = () => setAssertion(ASSERTIONS[ASSERTIONS.indexOf(place.mention?.assertion) + 1]);

function addCategory(typed) {
  const name = oneLine(typed).trim().replace(/\s+/g, "_"); // CoNLL and brat cannot hold a space in a type
  if (!name) return;
  if (categories.colours.has(name)) return refuse(`${shortened(name)} is a category already.`);
  const key = categories.colours.size + 1;
  commit(`added the category ${shortened(name)}`, [], { category: name, remark: key < 10 ? `Its key is ${key}.` : "" });
  byId("legend").lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
}
