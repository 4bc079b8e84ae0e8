// The categories, in the order of their keys: the page's own, then those that the curator added.

class Categories {
  constructor(own, spareColours, shelf) {
    Object.assign(this, { own, spareColours, shelf });
    this.arrange([]);
  }

  arrange(added) {
    this.added = added;
    const spare = (name, k) => [name, this.spareColours[k % this.spareColours.length]];
    this.colours = new Map([...this.own, ...added.map(spare)]);
  }

  refresh() {
    this.arrange(this.shelf.read("categories") ?? this.added);
  }

  add(name) {
    if (!this.colours.has(name)) this.keep([...this.added, name]);
  }

  remove(name) {
    this.keep(this.added.filter((other) => other !== name));
  }

  keep(added) {
    this.arrange(added);
    this.shelf.write("categories", added);
  }
}
