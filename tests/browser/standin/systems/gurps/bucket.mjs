/** The modifier bucket: what this client will add to its next roll, whatever that roll is. */
import { Strict } from "../../common/strict.mjs";

class ModifierStack extends Strict {
  modifierList = [];
  currentSum = 0;

  /** The same text twice adds up, unless `replace` is given. */
  add(mod, desc = "", replace = false, tagged = false) {
    const index = this.modifierList.findIndex((entry) => entry.desc === desc);
    const [previous] = index < 0 ? [] : this.modifierList.splice(index, 1);
    const modint = Number.parseInt(mod) + (replace ? 0 : (previous?.modint ?? 0));
    this.modifierList.push({
      mod: modint < 0 ? `${modint}` : `+${modint}`,
      modint,
      desc,
      plus: modint >= 0,
      tagged,
    });
    this.sum();
  }

  removeIndex(index) {
    this.modifierList.splice(index, 1);
    this.sum();
  }

  sum() {
    this.currentSum = this.modifierList.reduce((total, { modint }) => total + modint, 0);
  }
}

export class ModifierBucket extends Strict {
  modifierStack = new ModifierStack();

  addModifier(mod, desc, _list, tagged = false) {
    this.modifierStack.add(mod, desc, false, tagged);
  }

  currentSum() {
    return this.modifierStack.currentSum;
  }

  isEmpty() {
    return this.modifierStack.modifierList.length === 0;
  }

  /** Empties the bucket into a roll. */
  applyMods() {
    const modifiers = this.modifierStack.modifierList;
    this.clear();
    return modifiers;
  }

  clear() {
    Object.assign(this.modifierStack, { modifierList: [], currentSum: 0 });
  }

  refresh() {}
}
