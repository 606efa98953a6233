/** What Foundry adds to the language's own types. */

function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(target, name, { value });
}

extend(Math, { clamp: (value, low, high) => Math.min(high, Math.max(value, low)) });

extend(Number, { isNumeric: (value) => value !== null && value !== "" && !Number.isNaN(Number(value)) });

extend(Number.prototype, {
  signedString() {
    return this < 0 ? `−${-this}` : `+${this}`;
  },
});

extend(String.prototype, {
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
