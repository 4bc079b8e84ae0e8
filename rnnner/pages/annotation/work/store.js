// The documents and the curator's edit of each. An edit is never changed in place:
//
//   current   the mentions now
//   saved     the mentions when the document was last checked, or null
//   settled   the numbers of the differences between two annotators that have been decided
//   given     what the curator did not choose by hand: see choices.js

// The page's key does not hash these, so stored edits may come from a page that lacked them.
const UNHASHED_FIELDS = ["concept_name", "concept_score", "long_form", "assertion", "section", "context", "codes"];

const isChecked = (edit) => sameMentions(edit.saved, edit.current);
const sameEdit = (a, b) =>
  a === b || (sameMentions(a.current, b.current) && sameMentions(a.saved, b.saved) && `${a.settled}` === `${b.settled}`);

// FNV-1a of what a JSONL download holds of an edit.
const fingerprint = cached((edit) => {
  let hash = 0x811c9dc5;
  for (const character of `${listSignature(edit.current)} ${isChecked(edit)} ${edit.settled}`) {
    hash = Math.imul(hash ^ character.codePointAt(0), 0x01000193);
  }
  return hash;
});

class Store {
  constructor(documents, shelf, categories) {
    Object.assign(this, { documents, shelf, categories });
    this.numbers = [...documents.keys()];
    this.inputs = documents.map(({ mentions, checked }) => ({ current: mentions, saved: checked ? mentions : null, settled: [], given: [] }));
    this.edits = [...this.inputs];
    this.unstored = new Set(); // documents whose edits the browser refused to keep
    this.downloaded = {};
    this.refreshAll();
  }

  mentions(i) {
    return this.edits[i].current;
  }

  lastSaved(i) {
    return this.edits[i].saved ?? this.documents[i].mentions;
  }

  isChecked(i) {
    return isChecked(this.edits[i]);
  }

  isEdited(i) {
    return [this.documents[i].mentions, this.lastSaved(i)].some((old) => !sameMentions(old, this.mentions(i)));
  }

  isTouched(i) {
    return !sameEdit(this.edits[i], this.inputs[i]);
  }

  // One entry a document: a change writes little, and two tabs do not overwrite each other.
  put(i, edit) {
    this.hold(i, edit);
    const { current, saved, settled, given } = edit;
    const entry = amended({}, {
      current: sameMentions(current, this.documents[i].mentions) ? null : current,
      saved,
      settled: settled.length ? settled : null,
      given: given.length ? given : null,
      fields: fieldsIn(this.documents[i]),
    });
    if (this.shelf.write(i, this.isTouched(i) || given.length ? entry : null)) this.unstored.delete(i);
    else this.unstored.add(i);
  }

  hold(i, edit) {
    this.edits[i] = edit;
    for (const { type } of [...edit.current, ...(edit.saved ?? [])]) this.categories.add(type);
  }

  // Takes in the entry of this name, which another tab may have written.
  refresh(name) {
    if (name === "categories") this.categories.refresh();
    else if (name === "downloaded") this.downloaded = this.shelf.read(name) ?? this.downloaded;
    else if (/^\d+$/.test(name) && this.documents[name] && !this.unstored.has(Number(name))) {
      const entry = this.shelf.read(name);
      this.hold(name, (entry && editFrom(entry, this.documents[name])) ?? this.inputs[name]);
    }
  }

  refreshAll() {
    for (const name of ["categories", "downloaded", ...this.numbers]) this.refresh(name);
  }

  // After the browser's storage was emptied under the open page.
  markUnstored() {
    this.unstored = new Set(this.numbers.filter((i) => this.isTouched(i)));
  }

  markDownloaded(numbers) {
    for (const i of numbers) {
      if (this.isTouched(i)) this.downloaded[i] = fingerprint(this.edits[i]);
      else delete this.downloaded[i];
    }
    this.shelf.write("downloaded", this.downloaded);
  }

  isInNoFile(i) {
    return i in this.downloaded ? this.downloaded[i] !== fingerprint(this.edits[i]) : this.isTouched(i);
  }
}

const fieldsIn = (record) => UNHASHED_FIELDS.filter((name) => record.mentions.some((mention) => name in mention));

// The edit in a stored entry, or null if the entry is not about this text. Fields that the
// entry's page did not have are filled in from the input's mention of the same span.
function editFrom({ current, saved, settled = [], given = [], fields = [] }, record) {
  const chars = characters(record.text);
  const fits = (list) => Array.isArray(list) && !list.some((mention) => faultOf(mention, chars));
  if (!fits(current ?? []) || !fits(saved ?? [])) return null;
  const missing = fieldsIn(record).filter((name) => !fields.includes(name));
  const completed = (mention) => {
    const own = record.mentions.find((m) => sameSpan(m, mention)) ?? { section: sectionAt(record, mention.start) };
    const names = missing.filter((name) => !/^(concept|codes)/.test(name) || own.concept === mention.concept);
    return amended(mention, Object.fromEntries(names.map((name) => [name, mention[name] ?? own[name]])));
  };
  const [now, then] = [current, saved].map((list) => (missing.length ? list?.map(completed) : list));
  return { current: now ?? record.mentions, saved: then ?? null, settled, given };
}
