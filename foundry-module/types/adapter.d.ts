/** What the module asks of a game system. */

export {};

declare global {
  namespace WoundLedger {
    type Change = { key: string; type: "add" | "override"; value: number | string };

    /** An Active Effect that a creature's state calls for. */
    interface Placement {
      key: string;
      name: string;
      img?: string;
      /** An id in CONFIG.statusEffects. */
      status?: string;
      /** Its icon covers the token. */
      overlay?: boolean;
      changes?: Change[];
      /** The most Move that the creature has on foot. */
      maxMove?: number;
      /** It ends flight. */
      grounded?: boolean;
      /** The fields of each `treat` that is recorded when the GM deletes it. */
      treat: object[];
    }

    /** `hits` is null where the game system gave no verdict. */
    type AttackRoll = { target: TokenDocument; hits: boolean | null; critical: boolean; attack?: Protocol.AttackRoll };
    type Attack = { attacker?: Actor; unseen: boolean; weapon?: string; rolls: AttackRoll[] };

    /** A button of the GM's beside "hit". Its label is `Hud.<name>`. */
    type HudAction = { name: string; icon: string; act(actor: Actor): unknown };

    /** The part of an adapter that needs no sheet. */
    interface WithoutSheets {
      /** The campaign's options, when this world starts one. */
      options?: object;
      /** Once Foundry is ready: wrap methods, add hooks. */
      install?(): void;
      turnFields?(combatant: Combatant): object;
      /** Whether a command is a tick of the game clock that is not worth recording. */
      isIdleTick?(command: Command): boolean;
      /** The forms to show in a world that has never been connected. */
      forms?: Protocol.Lexicon["forms"];
      hudActions?: HudAction[];
      /** What a card keeps of its row for `cardButtons`. Players can read it. */
      cardFacts?(row: Protocol.Row): Partial<CardRow>;
      cardButtons?(row: CardRow): Button[];
      hudButtons?(token: Token): Button[];
      /** Whether a player may have this recorded, beyond their own picks. */
      allows?(user: User, command: Command): boolean | Promise<boolean>;
    }

    /** Reads and writes one game system's fields. It holds no rule. */
    interface Adapter extends WithoutSheets {
      ruleset: string;
      /** What its rule set can use in a game system that has no adapter. */
      withoutSheets?: WithoutSheets;
      /** While Foundry starts: register settings and key bindings. */
      init?(): void;
      /** The stats to enrol with, less the pools. */
      stats(actor: Actor): Record<string, unknown> | Promise<Record<string, unknown>>;
      /** The update path of each pool that this actor has. */
      pools(actor: Actor): { [pool in keyof Pools]: string };
      /** The most that a pool can hold on the sheet. */
      ceilings?(actor: Actor): Pools;
      /** What the game system was asked to do, for the update of the pools that is passing by. */
      takeIntention?(actor: Actor): object | undefined;
      effects(state: any, actor: Actor): Placement[];
      /** Flags that the game system needs on every new effect. */
      effectFlags?(): object;
      /** Whether it is left out of hit locations by default, as a trap is. */
      hasNoBody?(actor: Actor): boolean;
      readAttack?(message: ChatMessage): Attack | null;
      initiativePenalty?(actor: Actor): number;
      /** Called just before we change these initiatives. */
      followInitiative?(combat: Combat, moves: { combatant: Combatant; initiative: number }[]): Promise<void>;
    }
  }
}
