// Which documents are listed, and in what order: the filter and the search.

const DOUBTFUL_BELOW = 0.8;

const lowestScore = cached((mentions) => mentions.reduce((lowest, m) => Math.min(lowest, doubtOf(m)), 1));
const FILTERS = {
  all: () => true,
  unchecked: (store, i) => !store.isChecked(i),
  edited: (store, i) => store.isEdited(i),
  doubtful: (store, i) => !store.isChecked(i) && lowestScore(store.mentions(i)) < DOUBTFUL_BELOW,
  differing: (store, i) => openDifferences(store.documents[i], store.edits[i]).length > 0,
};

class Listing {
  constructor(store) {
    this.store = store;
    this.search("");
    this.filterBy("all");
  }

  // The order is fixed here, so that Next goes on from a document whose scores were just corrected.
  filterBy(filter) {
    const score = (i) => lowestScore(this.store.mentions(i));
    this.filter = filter;
    this.order = filter === "doubtful" ? [...this.store.numbers].sort((i, j) => score(i) - score(j)) : this.store.numbers;
  }

  search(query) {
    const words = query.split(/\s+/).filter(Boolean);
    this.pattern = words.length ? new RegExp(words.map(literally).join("\\s+"), "giu") : null;
    const holds = (text) => text.search(this.pattern) >= 0;
    this.found = this.store.documents.map(({ id, text }) => !this.pattern || holds(id) || holds(text));
  }

  hits(i) {
    const { text } = this.store.documents[i];
    return this.pattern ? spansOf(text, text.matchAll(this.pattern)) : [];
  }

  has(i) {
    return this.found[i] && FILTERS[this.filter](this.store, i);
  }

  numbers() {
    return this.order.filter((i) => this.has(i));
  }

  // The nearest listed document after or before `i`, which need not be listed itself.
  neighbour(i, step, { wrap = false, wanted = () => true } = {}) {
    const from = this.order.indexOf(i);
    for (let k = 1; k <= this.order.length; k++) {
      const at = from + k * step;
      const other = wrap ? this.order.at(at % this.order.length) : this.order[at];
      if (other === undefined || (this.has(other) && wanted(other))) return other;
    }
  }
}
