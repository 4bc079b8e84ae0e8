// One page's entries in the browser's storage, which may be switched off or full.
// An entry is named `rnnner:KEY:NAME`. These names and shapes must stay readable:
//
//   0, 1, 2...   a document's edit: {current, saved, settled, given, fields}, each optional
//   position     the number of the open document
//   categories   the names that the curator added, in the order of their keys
//   downloaded   by document, the fingerprint of its edit when it was last put in a file

class Shelf {
  constructor(key, area = "localStorage") {
    this.prefix = `rnnner:${key}:`;
    this.area = area;
  }

  // By the key of each page, the numbers of the documents that have an edit.
  static index() {
    const pages = new Map();
    for (const entry of attempt(() => Object.keys(localStorage)) ?? []) {
      const [, key, number] = entry.match(/^rnnner:(\w+):(\d+)$/) ?? [];
      if (key) (pages.get(key) ?? pages.set(key, []).get(key)).push(Number(number));
    }
    return pages;
  }

  nameOf(entry) {
    return entry.startsWith(this.prefix) ? entry.slice(this.prefix.length) : null;
  }

  read(name) {
    return attempt(() => JSON.parse(window[this.area].getItem(this.prefix + name)));
  }

  // Null removes the entry. Returns whether the browser did as it was asked.
  write(name, value) {
    return attempt(() => {
      if (value === null) window[this.area].removeItem(this.prefix + name);
      else window[this.area].setItem(this.prefix + name, JSON.stringify(value));
      return true;
    });
  }
}

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
