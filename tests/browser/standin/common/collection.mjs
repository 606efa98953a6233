/** Foundry's Map, which iterates over its values and has the searching methods of an array. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The key ${id} does not exist in the collection`);
    return super.get(id);
  }

  getName(name) {
    return this.find((entry) => entry.name === name);
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  some(test) {
    return this.contents.some(test);
  }

  map(transform) {
    return this.contents.map(transform);
  }

  reduce(reducer, initial) {
    return this.contents.reduce(reducer, initial);
  }

  forEach(action) {
    this.contents.forEach((entry) => action(entry));
  }
}
