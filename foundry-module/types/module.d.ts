/** The module's own shapes. What the bridge sends is in protocol.d.ts, which is generated. */

export {};

declare global {
  namespace WoundLedger {
    /** The bridge checks every field, so the module passes commands on without knowing them all. */
    type Command = { type: string; [field: string]: any };

    type State = Protocol.CombatantState;

    /** What the GM's state and the players' view have in common. */
    type View = State | Protocol.SeenCombatant;

    type Pools = { hp?: number; temp_hp?: number; surges?: number };

    type Seen = { campaign: string; version: number; checksum: string };

    /** Each has its words under WOUNDLEDGER.Link in lang/en.json. */
    type Status =
      | ("Ready" | "Connecting" | "Unpaired" | "BadPairing" | "NoRules")
      | ("NotRunning" | "WrongToken" | "Origin" | "Permission" | "PlainHttp" | "Insecure" | "Refused")
      | ("OtherRules" | "Empty" | "Different" | "Older");

    /** Everything that the module keeps under `flags["wound-ledger"]`. */
    interface Flags {
      /** On actors, messages and users. */
      queue?: Record<string, { order: number; by: string; command: Command; owner?: string }>;
      /** On actors: Notes as JSON. */
      notes?: string;
      /** On actors: the GM's stats as JSON. */
      overrides?: string;
      /** On our effects. */
      placed?: { digest: string; treat: object[] };
      /** On our messages: `{number, rows: CardRow[]}` as JSON. */
      card?: string;
      /** On combatants: how much of the initiative modifier the number holds. */
      holds?: number;
      /** On combatants: the round in which a move was held back. */
      heldIn?: number | null;
    }

    interface Notes {
      owner?: string;
      /** How much of `owed` has been written to the sheet. */
      paid?: Pools;
      view?: Protocol.SeenCombatant;
      choices?: Protocol.SeenChoice[];
    }

    interface CardRow {
      number: number;
      /** The players' opaque keys for the action and for its target. */
      key?: string;
      target?: string | null;
      headline: string;
      steps?: string[];
      reminders?: string[];
      stands: boolean;
      amended: boolean;
      isOwnSurge: boolean;
      regions: string[];
      wounds: boolean;
    }

    interface OpenChoice {
      key: string;
      title: string;
      /** Whether a player who may answer is connected. */
      isAttended: boolean;
      offers: { penalty: string; effect: string; room: string }[];
    }

    interface Button {
      name: string;
      icon: string;
      label: string;
      onClick(): unknown;
      forPlayers?: boolean;
    }

    type Change = { key: string; type: "add" | "downgrade" | "override"; value: number | string };

    /** An Active Effect that a creature's state calls for. */
    interface Placement {
      key: string;
      name: string;
      img?: string;
      /** An id in CONFIG.statusEffects. */
      status?: string;
      changes?: Change[];
      /** The fields of each `treat` that is recorded when the GM deletes it. */
      treat: object[];
    }

    /** `hits` is null where the game system gave no verdict. */
    type AttackRoll = { target: TokenDocument; hits: boolean | null; critical: boolean };
    type Attack = { attacker?: Actor; unseen: boolean; rolls: AttackRoll[] };

    /** Reads and writes one game system's fields. It holds no rule. */
    interface Adapter {
      ruleset: string;
      /** The campaign's options, when this world starts one. */
      options?: object;
      /** While Foundry starts: register settings and key bindings. */
      init?(): void;
      /** Once Foundry is ready: wrap methods, add hooks. */
      install?(): void;
      /** The stats to enrol with, less the pools. */
      stats(actor: Actor): Record<string, unknown> | Promise<Record<string, unknown>>;
      /** The update path of each pool that this actor has. */
      pools(actor: Actor): { [pool in keyof Pools]: string };
      /** The most that a pool can hold, where the ledger does not know. */
      ceilings?(actor: Actor): Pools;
      /** What an update of the pools means. A `cause` is the index of an earlier command in the list. */
      explain?(actor: Actor, before: Pools, after: Pools): Command[];
      effects(state: any, actor: Actor): Placement[];
      readAttack?(message: ChatMessage): Attack | null;
      initiativePenalty?(actor: Actor): number;
      turnFields?(combatant: Combatant): object;
      hudButtons?(token: Token): Button[];
      /** Whether a player may have this recorded, beyond their own picks and surges. */
      allows?(user: User, command: Command): boolean;
    }
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface FlagConfig extends Record<
    "Actor" | "ActiveEffect" | "ChatMessage" | "Combatant" | "User",
    { "wound-ledger": WoundLedger.Flags }
  > {}

  interface ModuleConfig {
    "wound-ledger": { api: object };
  }

  interface RequiredModules {
    "wound-ledger": true;
  }

  interface SettingConfig {
    "wound-ledger.pairing": string;
    "wound-ledger.ruleset": string;
    "wound-ledger.seen": WoundLedger.Seen | {};
  }

  namespace Hooks {
    interface HookConfig {
      "woundLedger.update": (update: Protocol.Update) => void;
      "woundLedger.status": () => void;
      "woundLedger.queue": () => void;
    }
  }
}
