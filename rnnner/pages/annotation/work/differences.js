// Two annotators' work. A record's `mentions` are those on which they agree. Each of its
// `differences` is a span with `sides`: the first's mentions there, and the second's.

const SIDES = ["A", "B"];

const differencesOf = (record) => record.differences ?? [];
const openDifferences = (record, edit) => differencesOf(record).filter((_, k) => !edit.settled.includes(k));
const everyDifference = (record) => [...differencesOf(record).keys()];

// The present mentions that answer a difference, unlike agreed ones that merely overlap it.
function answerTo(difference, record, mentions) {
  const proposed = (m) => difference.sides.flat().some((other) => sameSpan(m, other) && m.type === other.type);
  const agreed = (m) => record.mentions.some((other) => sameSpan(m, other));
  const here = (m) => difference.sides.flat().some((other) => overlap(m, other));
  return mentions.filter((m) => proposed(m) || (here(m) && !agreed(m)));
}

function withAnswer(record, edit, difference, mentions) {
  return {
    ...edit,
    current: exchanged(edit.current, answerTo(difference, record, edit.current), mentions),
    settled: united(edit.settled, [record.differences.indexOf(difference)]),
  };
}

// The edit with other mentions. One that the curator puts in a difference settles it.
function withMentions(record, edit, removed, added) {
  const answered = everyDifference(record).filter((k) => answerTo(record.differences[k], record, added).length);
  return { ...edit, current: exchanged(edit.current, removed, added), settled: united(edit.settled, answered) };
}
