/** What Foundry adds to the language's own types. */

function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(target, name, { value });
}

extend(Math, { clamp: (value, low, high) => Math.min(high, Math.max(value, low)) });

extend(Number, { isNumeric: (value) => value !== null && value !== "" && !Number.isNaN(Number(value)) });

extend(Number.prototype, {
  toNearest(interval = 1) {
    return Math.round(this / interval) * interval;
  },
  between(low, high) {
    return this >= low && this <= high;
  },
  signedString() {
    return this < 0 ? `−${-this}` : `+${this}`;
  },
});

extend(String.prototype, {
  slugify() {
    return this.trim().toLowerCase().replace(/\W+/g, "-");
  },
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
});

extend(Set.prototype, {
  first() {
    return this.values().next().value;
  },
  find(test) {
    return [...this].find(test);
  },
  some(test) {
    return [...this].some(test);
  },
  filter(test) {
    return new Set([...this].filter(test));
  },
  map(transform) {
    return new Set([...this].map(transform));
  },
});

extend(Array.prototype, {
  filterJoin(separator) {
    return this.filter(Boolean).join(separator);
  },
});
