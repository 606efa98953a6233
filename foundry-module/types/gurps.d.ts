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

    interface GurpsLocation {
      where: string;
      getDR(damageType?: string): number | string;
    }

    type SharedLexicon = { places: Protocol.Place[]; damage_types: string[] };

    interface Flags {
      /** On damage messages: the place that the attack was aimed at. */
      aim?: string;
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
    lastTargetedRolls: Record<string, { failure?: boolean; targetmods?: { desc: string }[] }>;
  };
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "wound-ledger.lexicon": WoundLedger.SharedLexicon;
    "wound-ledger.resolveDamage": boolean;
  }
}
