// Undo and redo. A step is all that one action did:
//
//   name       what it did, in words
//   changes    for each document, {i, before, after}
//   category   the category that it added, if it did
//   shown      the document in which to show it

class Steps {
  constructor(store) {
    this.store = store;
    this.done = [];
    this.undone = [];
  }

  // `edits` holds [document number, the fields of its edit that change].
  take(step, edits) {
    const changes = edits.map(([i, fields]) => {
      const before = this.store.edits[i];
      return { i, before, after: { ...before, ...fields } };
    });
    this.undone = [{ ...step, changes }];
    this.redo();
  }

  undo() {
    const step = this.done.pop();
    const changes = step.changes.map(({ i, before, after }) => ({ i, before: after, after: before }));
    const uses = ({ current, saved }) => [...current, ...(saved ?? [])].some((m) => m.type === step.category);
    if (step.category && this.store.edits.some(uses)) return { step, made: [], blocked: 1 };
    if (step.category) this.store.categories.remove(step.category);
    return this.replay(step, changes, this.undone);
  }

  redo() {
    const step = this.undone.pop();
    if (step.category) this.store.categories.add(step.category);
    return this.replay(step, step.changes, this.done);
  }

  // A change that would discard another tab's work is left out, and leaves the step for good.
  replay(step, changes, stack) {
    const made = changes.filter(({ i, before, after }) => {
      const edit = rebased(this.store.edits[i], before, after);
      if (edit) this.store.put(i, edit);
      return edit;
    });
    const numbers = new Set(made.map(({ i }) => i));
    if (made.length || step.category) stack.push({ ...step, changes: step.changes.filter(({ i }) => numbers.has(i)) });
    return { step, made, blocked: changes.length - made.length };
  }
}

// The change from `before` to `after`, made to the edit `now`; null if `now` changed the same things.
function rebased(now, before, after) {
  if (sameEdit(now, before)) return after;
  const [removed, added] = [lacking(before.current, after.current), lacking(after.current, before.current)];
  const theirs = lacking(now.current, before.current);
  const saves = !sameMentions(before.saved, after.saved);
  const clashes =
    lacking(removed, now.current).length ||
    added.some((mention) => theirs.some((other) => overlap(mention, other))) ||
    (saves && !sameMentions(now.saved, before.saved));
  if (clashes) return null;
  const stays = (k) => after.settled.includes(k) || !before.settled.includes(k);
  return {
    current: exchanged(now.current, removed, added),
    saved: saves ? after.saved : now.saved,
    given: exchanged(now.given, lacking(before.given, after.given), lacking(after.given, before.given)),
    settled: united(now.settled.filter(stays), after.settled.filter((k) => !before.settled.includes(k))),
  };
}

const united = (a, b) => [...new Set([...a, ...b])].sort((x, y) => x - y);
