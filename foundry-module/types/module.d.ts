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
      | ("Ready" | "Connecting" | "Unpaired" | "BadPairing" | "NoRules" | "HostAway")
      | ("NotRunning" | "WrongToken" | "Origin" | "Permission" | "PlainHttp" | "Insecure" | "Refused")
      | ("Versions" | "OtherRules" | "Empty" | "Different" | "Older");

    /** Each has its words under WOUNDLEDGER.Pair in lang/en.json. */
    type PairStage =
      | ("Looking" | "NotRunning" | "Permission" | "PlainHttp" | "Asking")
      | ("Allowed" | "Denied" | "Lapsed" | "NoPage" | "Refused" | "Versions");

    /** Why a bridge did not let us in. */
    type Failure = { status: Status; reason?: string };

    interface ConnectionEvents {
      opened(): void;
      /** Any frame has arrived. */
      heard?(): void;
      pushed?(frame: any): void;
      /** The bridge has not answered for some seconds, though the socket is still open. */
      silent(): void;
      closed(): void;
    }

    /** A paired tab, through which another GM can reach the bridge. */
    type Host = { user: User; tab: string };

    /** A message between GMs' tabs. A `Line` adds the optional fields. */
    type Relayed = { line?: string; from?: "guest" | "host"; count?: number; isSilent?: boolean } & (
      | { kind: "seek" | "opened" | "ping" | "pong" | "close" }
      | { kind: "offer" | "open"; tab: string }
      | { kind: "request"; call: number; command: Command }
      | { kind: "reply"; call: number; result?: unknown; error?: { code: string; message: string } }
      | { kind: "pushed"; frame: unknown }
    );

    /** Everything that the module keeps under `flags["wound-ledger"]`. */
    interface Flags {
      /** On actors, messages and users. */
      queue?: Record<string, Waiting>;
      /** On GMs: each a Refused as JSON. */
      refused?: Record<string, string>;
      /** On actors: Notes as JSON. */
      notes?: string;
      /** On actors: the GM's stats as JSON. */
      overrides?: string;
      /** On actors: its own uuid while the ledger has it for dead. A copy of the actor has another. */
      dead?: string;
      /** On actors that a player owns: numbered pages of `{owner, wounds}` as JSON, as players know them. */
      record?: Record<string, string>;
      /** On our effects. */
      placed?: { digest: string; treat: object[]; maxMove?: number | null; grounded?: boolean };
      /** On our messages: `{number, rows: CardRow[]}` as JSON. */
      card?: string;
      /** On attack messages: the ids of the misses that were recorded for it. */
      misses?: string[];
      /** On GURPS attack messages that failed. */
      missed?: Missed;
      /** On GURPS attack messages, and on the damage that follows. */
      story?: Story;
      /** On GURPS attack messages that succeeded: the target, who may yet defend. */
      attacked?: string;
      /** On GURPS messages of a dodge, parry or block that succeeded. */
      defended?: boolean;
      /** On combatants: how much of the initiative modifier the number holds. */
      holds?: number;
      /** On combatants: the round in which a move was held back. */
      heldIn?: number | null;
    }

    type Story = { with?: string; attack?: Protocol.AttackRoll };

    /** `turn` is the id of the turn in which it was rolled. */
    type Missed = { target?: string; aim?: string; turn?: string };

    /** When a command whose id has been recorded and taken back is played anew: see queue/repeats.mjs. */
    type Again = boolean | "rewound" | "opening";

    interface Waiting {
      order: number;
      by: string;
      command: Command;
      owner?: string;
      again?: Again;
    }

    type Refused = { order: number; command: Command; reason: string };

    /** When a GM's tab saw a command join the queue, and what the sheets of its creatures said then. */
    interface Snapshot {
      at: number;
      map?: Protocol.Battlefield;
      sheets: Record<string, import("../scripts/queue/enrol.mjs").Sheet | undefined>;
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
      /** The players' opaque keys for the action and for its creatures. */
      key?: string;
      target?: string | null;
      attacker?: string | null;
      headline: string;
      steps?: string[];
      reminders?: string[];
      stands: boolean;
      amended: boolean;
      /** Of an action that was put into the past: when it happened, in words. */
      earlier?: string;
      isOwnSurge?: boolean;
      /** Whether "Lost, not spent" would take back hit points. Healing by the game system stays. */
      heals?: boolean;
      regions: string[];
      marks?: Protocol.Row["marks"];
      figure?: string | null;
      /** In place of `marks`, on the cards of the first release. */
      wounds?: boolean;
      /** How many dice the players' row has. */
      dice?: number;
      /** How many of those the card throws, if not all. */
      throws?: number;
      roll?: OwnRoll;
    }

    interface OwnRoll extends Protocol.OwnRoll {
      /** The row's. */
      key: string;
      number: number;
      headline: string;
      /** The id of its message. */
      card: string;
      /** The uuid of the hero who rolls. */
      target: string;
      /** By the server's clock. */
      until: number;
    }

    interface OpenChoice {
      key: string;
      /** By name. */
      target: string;
      title: string;
      /** Whether a player who may answer is connected. */
      isAttended: boolean;
      /** The one offer of a roll has no penalty. */
      offers: { penalty: string; effect: string; room: string }[];
    }

    interface Button {
      name: string;
      icon: string;
      label: string;
      onClick(): unknown;
      forPlayers?: boolean;
      /** For a button that switches something. */
      isOn?: boolean;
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

  interface ReadyGame {
    /** Dice So Nice, in a tab where it runs. */
    dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> };
  }

  interface SettingConfig {
    "dnd4e.autoDoTs": string;
    "wound-ledger.pairing": string;
    "wound-ledger.port": number;
    "wound-ledger.keys": Record<string, string>;
    "wound-ledger.ruleset": string;
    "wound-ledger.leaveOutFoes": boolean;
    "wound-ledger.ownRolls": boolean;
    "wound-ledger.offered": string;
    "wound-ledger.seen": WoundLedger.Seen | {};
    "wound-ledger.rules": Protocol.Lexicon | {};
    "wound-ledger.snapshots": Record<string, WoundLedger.Snapshot>;
  }

  namespace Hooks {
    interface HookConfig {
      "woundLedger.update": (update: Protocol.Update) => void;
      "woundLedger.status": () => void;
      "woundLedger.queue": () => void;
      "woundLedger.landed": (message: string) => void;
      "woundLedger.suspense": () => void;
    }
  }
}
