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

// The annotators' mentions in a difference that no answer touches.
function unanswered(difference, record, mentions) {
  const answers = answerTo(difference, record, mentions);
  return difference.sides.flat().filter((m) => !answers.some((answer) => overlap(answer, m))).sort(bySpan);
}

// The edit with other mentions. They settle a difference once they answer every part of it.
function withMentions(record, edit, removed, added) {
  const current = exchanged(edit.current, removed, added);
  const isAnswered = (d) => answerTo(d, record, added).length && !unanswered(d, record, current).length;
  const answered = everyDifference(record).filter((k) => isAnswered(record.differences[k]));
  return { ...edit, current, settled: united(edit.settled, answered) };
}
