/** The little that the module uses of the gurps system, which publishes no types. */

export {};

declare global {
  namespace WoundLedger {
    /** One roll on a damage message. */
    interface GurpsBlow {
      id: string;
      /** An actor's id, or a user's. */
      attacker: string;
      damage: number;
      damageType: string;
      /** The text after the type, such as "ex". */
      damageModifier?: string | null;
      /** 0 for none. */
      armorDivisor: number;
      hitlocation?: string | null;
    }

    /** A success roll. */
    interface GurpsRoll {
      /** What was rolled against, as a formula. */
      chatthing?: string;
      /** Its name. */
      thing?: string;
      rtotal?: number;
      /** The skill with its modifiers. */
      finaltarget?: number;
      failure?: boolean;
      targetmods?: { desc: string }[];
    }

    type SharedLexicon = Required<Pick<Protocol.Lexicon, "places" | "damage_types" | "aliases">>;

    interface Flags {
      /** On the damage message of an explosion: the token at its centre. */
      centre?: string;
      /** On attack and damage messages: a place of the tables, or a location that only the system has. */
      aim?: string | null;
      /** On attack messages: the time on the game's clock. */
      attackedAt?: number;
    }
  }

  const GURPS: {
    ModifierBucket: {
      modifierStack: {
        modifierList: { desc: string }[];
        add(amount: string, description: string, replace: boolean): void;
        removeIndex(index: number): void;
      };
      currentSum(): number;
      refresh(): void;
    };
    /** By the id of a token or of an actor. */
    lastTargetedRolls: Record<string, WoundLedger.GurpsRoll>;
  };
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "wound-ledger.lexicon": WoundLedger.SharedLexicon;
    "wound-ledger.resolveDamage": boolean;
  }
}
