// Where the curator is. At most one of `span` and `item` is set.

class Place {
  constructor(store) {
    this.store = store;
    this.document = null; // the number of the open document
    this.span = null; // the selected words
    this.item = null; // the chosen mention or difference
    this.at = null; // the span of the last of either, from which the keys go on
    this.anchor = 0; // the end of the selection that stays when it is stretched
    this.cleared = null; // the mention just removed, while its like can still be cleared everywhere
    this.applied = null; // the mention whose correction was just applied to all
  }

  get record() {
    return this.store.documents[this.document];
  }

  get edit() {
    return this.store.edits[this.document];
  }

  get mentions() {
    return this.edit.current;
  }

  // What J and K visit: the mentions, and the differences that are open or hold none.
  get stops() {
    const open = openDifferences(this.record, this.edit);
    const isStop = (d) => open.includes(d) || !answerTo(d, this.record, this.mentions).length;
    return [...this.mentions, ...differencesOf(this.record).filter(isStop)].sort(bySpan);
  }

  // The mention that is chosen, or selected exactly.
  get mention() {
    if (this.span) return this.mentions.find((mention) => sameSpan(mention, this.span)) ?? null;
    return this.item?.sides ? null : this.item;
  }

  // The mentions that the selection touches, or the chosen one.
  get covered() {
    return this.span ? this.mentions.filter((mention) => overlap(mention, this.span)) : [this.mention].filter(Boolean);
  }

  get difference() {
    const here = this.span ?? this.item;
    return here?.sides ? here : here && differencesOf(this.record).find((d) => overlap(d, here));
  }

  open(i, at = null) {
    Object.assign(this, { document: i, span: null, item: null, at, cleared: null, applied: null });
    this.chars = charactersOf(this.record);
  }

  choose(item) {
    Object.assign(this, { span: null, item, at: item, anchor: item.start });
  }

  select(span, anchor = span.start) {
    Object.assign(this, { span: trimmed(this.chars, span), item: null, at: span, anchor });
  }

  // Nothing is selected any more, but the keys go on from `at`.
  rest(at = this.at) {
    Object.assign(this, { span: null, item: null, at, anchor: at?.start ?? 0 });
  }

  // After another tab's edit, the chosen mention is another object, or is gone.
  recover() {
    if (!this.item) return;
    const alike = this.stops.filter((stop) => sameSpan(stop, this.item));
    this.item = alike.find((stop) => stop.type === this.item.type) ?? alike[0] ?? null;
  }
}
