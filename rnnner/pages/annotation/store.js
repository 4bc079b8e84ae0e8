// The documents, the curator's edits, and their copy in the browser's storage.
// Lists of mentions are never changed in place, so the history can hold them as they are.

class Store {
  constructor({ documents, settings: { categories, spareColours, key } }) {
    this.documents = documents;
    this.colours = new Map(categories);
    this.spareColours = spareColours;
    this.prefix = `rnnner:${key}:`;
    this.history = []; // [document number, its mentions before a change]
    this.unstored = new Set(); // documents whose edits the browser refused to keep
    this.reload();
  }

  // One entry a document: a change writes little, and two tabs do not overwrite each other.
  reload() {
    this.edits = this.documents.map((_, i) => (this.unstored.has(i) ? this.edits[i] : this.read(i)));
    for (const edit of this.edits) {
      for (const { type } of [...(edit?.current ?? []), ...(edit?.saved ?? [])]) this.addCategory(type);
    }
  }

  addCategory(name) {
    if (this.colours.has(name)) return;
    this.spareColours.push(this.spareColours.shift());
    this.colours.set(name, this.spareColours.at(-1));
  }

  mentions(i) {
    return this.edits[i]?.current ?? this.documents[i].mentions;
  }

  lastSaved(i) {
    return this.edits[i]?.saved ?? this.documents[i].mentions;
  }

  // "edited" since the last save, "saved", or null if untouched.
  state(i) {
    if (!this.edits[i]) return null;
    if (JSON.stringify(this.mentions(i)) !== JSON.stringify(this.lastSaved(i))) return "edited";
    return this.edits[i].saved ? "saved" : null;
  }

  change(i, mentions) {
    this.history.push([i, this.mentions(i)]);
    this.update(i, { current: [...mentions].sort((a, b) => a.start - b.start || a.end - b.end) });
  }

  save(i) {
    this.update(i, { saved: this.mentions(i) });
  }

  // Returns the number of the document that changed.
  undo() {
    const [i, current] = this.history.pop();
    this.update(i, { current });
    return i;
  }

  update(i, fields) {
    this.edits[i] = { ...this.edits[i], ...fields };
    if (this.write(i, this.edits[i])) this.unstored.delete(i);
    else this.unstored.add(i);
  }

  read(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return null; // storage is switched off
    }
  }

  write(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      return true;
    } catch {
      return false; // switched off, or full
    }
  }
}
