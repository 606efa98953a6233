// Generated from docs/protocol.schema.json by `python -m tests.bridge.server.generated`. Do not edit.

declare namespace Protocol {
  type Anything = Request | Message | Result;
  type Request =
    | Hello
    | Pair
    | Start
    | AdoptTables
    | Begin
    | Round
    | End
    | Batch
    | Enroll
    | Retire
    | Miss
    | SheetChange
    | Choose
    | Undo
    | Redo
    | Amend
    | Rewind
    | GetState
    | GetHistory
    | GetEncounters
    | GetRoster
    | GetStats
    | GetWounds
    | GetSecrets
    | GetRules
    | Follow
    | GetReplay
    | GetRecap
    | PreviewRules
    | WriteTables
    | ReadTables
    | Dnd4eHit
    | Dnd4eSurge
    | Dnd4eAdjust
    | Dnd4eTreat
    | Dnd4eRest
    | Dnd4eTurn
    | Dnd4eSlay
    | Dnd4eRevive
    | GurpsHit
    | GurpsAdjust
    | GurpsTreat
    | GurpsTurn
    | GurpsCheck
    | GurpsWait
    | GurpsSlay
    | GurpsRevive;
  type Message = Reply | Update | LeanUpdate | WriterNamed | Paired;
  type CombatantState = Dnd4eState | GurpsState;
  /**
   * What hello, the queries and the corrections give.
   */
  type Result =
    | Welcome
    | State
    | History
    | Encounters
    | Roster
    | StatsRead
    | MedicalRecord
    | Secrets
    | Lexicon
    | ReplayPage
    | CorrectionResult
    | PairCode
    | RulesPreview
    | Recap
    | TablesText
    | TablesRead;

  /**
   * A client's first message.
   */
  interface Hello {
    type: "hello";
    id?: string | null;
    protocol: number;
    token: string;
    campaign: string;
    seen?: Seen | null;
    writes?: boolean;
    lean?: boolean;
    release?: string | null;
  }
  /**
   * The last point of the history that a client acted on.
   */
  interface Seen {
    version: number;
    checksum: string;
  }
  /**
   * In place of hello: asks the GM for a key. Only a bridge with a page takes it.
   */
  interface Pair {
    type: "pair";
    id?: string | null;
    protocol: number;
    campaign: string;
    world?: string;
    user?: string;
    release?: string | null;
  }
  interface Start {
    type: "start";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    ruleset: string;
    options?: {
      [k: string]: any;
    };
    tables?: {
      [k: string]: any;
    } | null;
  }
  /**
   * What it leaves out stays as it was, but a `begin` or another scene starts without places.
   */
  interface Battlefield {
    scene: string;
    plan?: Plan | null;
    places?: TokenPlace[];
  }
  /**
   * A scene as seen from above.
   */
  interface Plan {
    grid?: "gridless" | "hex_columns" | "hex_rows" | "square";
    cell?: number;
    origin?: [number, number] | null;
    bounds?: [number, number, number, number] | null;
    walls?: [number, number, number, number][];
    doors?: [number, number, number, number][];
  }
  /**
   * The middle of a combatant's token, and its size in cells.
   */
  interface TokenPlace {
    who: string;
    x: number;
    y: number;
    width?: number;
    height?: number;
    hidden?: boolean;
  }
  /**
   * Play by other tables or options from here on. What it leaves out stays as it is.
   */
  interface AdoptTables {
    type: "tables";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    tables?: {
      [k: string]: any;
    } | null;
    options?: {
      [k: string]: any;
    };
    update?: boolean;
  }
  interface Begin {
    type: "begin";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    name?: string | null;
    alias?: string | null;
    revealed?: number;
  }
  interface Round {
    type: "round";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    round?: number | null;
  }
  interface End {
    type: "end";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
  }
  interface Batch {
    type: "batch";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    commands: {
      [k: string]: any;
    }[];
  }
  interface Enroll {
    type: "enroll";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    combatant: string;
    name?: string | null;
    alias?: string | null;
    side?: ("foe" | "party") | null;
    stats?: {
      [k: string]: any;
    };
  }
  /**
   * The numbers that a sheet and the ledger both change. A spent surge counts as -1.
   */
  interface Tally {
    hp?: number;
    temp_hp?: number;
    surges?: number;
  }
  interface Retire {
    type: "retire";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
  }
  /**
   * Record a miss, so that the replay tells the whole fight.
   */
  interface Miss {
    type: "miss";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    attacker?: string | null;
    with?: string | null;
    attack?: AttackRoll | null;
  }
  /**
   * The roll to hit, for the story. No rule reads it.
   */
  interface AttackRoll {
    roll?: number | null;
    total?: number | null;
    against?: number | string | null;
  }
  /**
   * A sheet has changed by itself. It is recorded as the actions that the rule set takes it to mean.
   */
  interface SheetChange {
    type: "sheet";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    target: string;
    observed: Tally;
    after: Tally;
    max_hp?: number | null;
    meant?: {
      [k: string]: any;
    };
  }
  interface Choose {
    type: "choose";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    action: string | number;
    penalty: string;
  }
  interface Undo {
    type: "undo";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    action?: string | number | null;
    keep?: (string | number)[];
  }
  interface Redo {
    type: "redo";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    action?: string | number | null;
  }
  interface Amend {
    type: "amend";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    action: string | number;
    changes?: {
      [k: string]: any;
    };
    damage?: number | null;
    all_targets?: boolean;
    keep?: (string | number)[];
    linked?: LinkedChanges[];
  }
  interface LinkedChanges {
    action: string | number;
    changes: {
      [k: string]: any;
    };
  }
  /**
   * Take back everything after an action, or from the start of a round of the latest encounter.
   */
  interface Rewind {
    type: "rewind";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    action?: string | number | null;
    round?: number | null;
  }
  interface GetState {
    type: "state";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    at?: string | number | null;
  }
  interface GetHistory {
    type: "history";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    before?: number | null;
    limit?: number;
    combatant?: string | null;
    text?: string | null;
    action?: string | number | null;
    changed_since?: number | null;
  }
  interface GetEncounters {
    type: "encounters";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
  }
  /**
   * Everyone who was ever enrolled, the retired too.
   */
  interface GetRoster {
    type: "roster";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
  }
  /**
   * What a first enrolment with these stats would come to.
   */
  interface GetStats {
    type: "stats";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    stats: {
      [k: string]: any;
    };
  }
  interface GetWounds {
    type: "wounds";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    combatant: string;
    for_players?: boolean;
  }
  /**
   * What would reveal a combatant's true name, or the secrets of an encounter, by default the last.
   */
  interface GetSecrets {
    type: "secrets";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    encounter?: string | number | null;
    combatant?: string | null;
  }
  interface GetRules {
    type: "rules";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
  }
  /**
   * Brings creatures that are not in play into a lean client's state, by an update before the reply.
   */
  interface Follow {
    type: "follow";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    combatants?: string[] | null;
  }
  interface GetReplay {
    type: "replay";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    encounter?: number | null;
    for_players?: boolean;
  }
  /**
   * Always as players know the fight, since it is made to be passed on.
   */
  interface GetRecap {
    type: "recap";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    encounter?: number | null;
  }
  /**
   * What a `tables` command with these fields would do.
   */
  interface PreviewRules {
    type: "preview_rules";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    tables?: {
      [k: string]: any;
    } | null;
    options?: {
      [k: string]: any;
    };
  }
  interface WriteTables {
    type: "write_tables";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
  }
  interface ReadTables {
    type: "read_tables";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    name?: string;
    content: string;
  }
  interface Dnd4eHit {
    type: "hit";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    attacker?: string | null;
    with?: string | null;
    attack?: AttackRoll | null;
    aim?: string | null;
    dice?: {
      [k: string]: number | number[];
    };
    penalty?: string | null;
    damage?: number | null;
    critical?: boolean;
  }
  /**
   * Spend a healing surge, which heals and eases a penalty.
   */
  interface Dnd4eSurge {
    type: "surge";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    penalty?: string | null;
    healing?: number | null;
    own?: boolean;
    lost?: boolean;
    cause?: string | number | null;
  }
  interface Dnd4eAdjust {
    type: "adjust";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    cause?: string | number | null;
    hp?: number | null;
    shift?: number | null;
    set?: number | null;
    note?: string | null;
    temp_hp?: number | null;
    set_temp_hp?: number | null;
  }
  interface Dnd4eTreat {
    type: "treat";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    penalty?: string | null;
  }
  /**
   * Take an extended rest: hit points and surges come back.
   */
  interface Dnd4eRest {
    type: "rest";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    hp?: number | null;
  }
  /**
   * Take a combatant's turn, with any rolls that are due.
   */
  interface Dnd4eTurn {
    type: "turn";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    moved?: boolean;
    dice?: {
      [k: string]: number | number[];
    };
  }
  /**
   * Declare a combatant dead, as after a third failed death save.
   */
  interface Dnd4eSlay {
    type: "slay";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    marked?: boolean;
  }
  /**
   * Bring a combatant back to life.
   */
  interface Dnd4eRevive {
    type: "revive";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    hp?: number | null;
    marked?: boolean;
  }
  interface GurpsHit {
    type: "hit";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    attacker?: string | null;
    with?: string | null;
    attack?: AttackRoll | null;
    aim?: string | null;
    dice?: {
      [k: string]: number | number[];
    };
    damage: number;
    damage_type: string;
    dr?:
      | number
      | {
          [k: string]: number;
        }
      | null;
    armor_divisor?: number;
    ignores_dr?: boolean;
    missile?: boolean;
    severs?: boolean;
    hardened?: number | null;
    flexible?: boolean;
    half_damage?: boolean;
    shotgun?: number | null;
    explosion?: number | null;
    large_area?: boolean;
    tight_beam?: boolean;
    source?: string | null;
    vulnerability?: number | null;
    wounding?: number | null;
    extra_wounding?: number | null;
    knockback?: ("double" | "none") | null;
  }
  interface GurpsAdjust {
    type: "adjust";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    cause?: string | number | null;
    hp?: number | null;
    shift?: number | null;
    set?: number | null;
    note?: string | null;
    dice?: {
      [k: string]: number | number[];
    };
  }
  interface GurpsTreat {
    type: "treat";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    condition?: string | null;
    location?: string | null;
  }
  interface GurpsTurn {
    type: "turn";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    moved?: boolean;
    dice?: {
      [k: string]: number | number[];
    };
  }
  /**
   * Roll to use an impaired joint.
   */
  interface GurpsCheck {
    type: "check";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    location: string;
    dice?: {
      [k: string]: number | number[];
    };
  }
  /**
   * Let time pass for everyone.
   */
  interface GurpsWait {
    type: "wait";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    seconds: number;
  }
  /**
   * Declare a combatant dead, as after a third failed death save.
   */
  interface GurpsSlay {
    type: "slay";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    marked?: boolean;
  }
  /**
   * Bring a combatant back to life.
   */
  interface GurpsRevive {
    type: "revive";
    id?: string | null;
    by?: string | null;
    happened?: number | null;
    map?: Battlefield | null;
    secret?: boolean;
    reason?: string | null;
    preview?: boolean;
    whole?: boolean;
    expect?: string | null;
    observed?: Tally | null;
    before?: string | number | null;
    target: string;
    hp?: number | null;
    marked?: boolean;
  }
  interface Reply {
    type: "reply";
    id: string | null;
    ok: boolean;
    result?: any;
    error?: Problem | null;
  }
  interface Problem {
    code: string;
    message: string;
    retry?: boolean;
    preview?: any;
  }
  interface Update {
    type: "update";
    version: number;
    checksum: string;
    combatants: {
      [k: string]: CombatantState;
    };
    retired: string[];
    pending: Pending[];
    players: PlayersView;
    rows: Row[];
  }
  interface Dnd4eState {
    name: string;
    label?: string;
    alias: string | null;
    side: "foe" | "party";
    hp: number | null;
    max_hp: number | null;
    hp_note: string;
    vitality: "dead" | "down" | "up";
    owed: Tally;
    figure: string;
    marks: {
      [k: string]: "hurt" | "lost" | "severe";
    };
    summary: string[];
    hurts: Hurt[];
    stats: {
      [k: string]: number | boolean;
    };
    temp_hp: number;
    surges_spent: number;
    penalties: {
      [k: string]: number;
    };
    modifiers: {
      [k: string]: number;
    };
    effective: {
      [k: string]: number;
    };
    wounds: Dnd4eWound[];
  }
  /**
   * One standing wound or condition.
   */
  interface Hurt {
    action: string;
    attacker: string | null;
    location: string;
    cost: Line;
    condition?: string | null;
    treat?: {
      [k: string]: string;
    };
  }
  interface Line {
    text: string;
    discreet?: string | null;
  }
  interface Dnd4eWound {
    action: string;
    attacker: string | null;
    location: string;
    penalty: string;
    lowers: string[];
    points: number;
  }
  interface GurpsState {
    name: string;
    label?: string;
    alias: string | null;
    side: "foe" | "party";
    hp: number | null;
    max_hp: number | null;
    hp_note: string;
    vitality: "dead" | "down" | "up";
    owed: Tally;
    figure: string;
    marks: {
      [k: string]: "hurt" | "lost" | "severe";
    };
    summary: string[];
    hurts: Hurt[];
    stats: GurpsStats;
    wounds: GurpsWound[];
    conditions: GurpsCondition[];
    limits: GurpsLimits;
    sheet_version: string;
  }
  /**
   * Published with only those of the later ones that set it apart from a living human.
   */
  interface GurpsStats {
    ht: number;
    max_hp: number;
    dr:
      | number
      | {
          [k: string]:
            | number
            | {
                [k: string]: number;
              };
        };
    pain_threshold: "high" | "low" | "normal";
    male: boolean;
    locations?: boolean;
    body?: string;
    lacks?: string[];
    tolerance?: string[];
    damage_reduction?: number;
    vulnerability?: {
      [k: string]: number;
    };
    weaknesses?: {
      [k: string]: number;
    };
    hardened?: number;
    flexible?: boolean | string[];
    st?: number | null;
  }
  interface GurpsWound {
    action: string;
    attacker: string | null;
    location: string;
    injury: number;
  }
  interface GurpsCondition {
    kind:
      | "amputated"
      | "blinded"
      | "broken_rib"
      | "crippled"
      | "crushed_throat"
      | "deafened"
      | "decapitated"
      | "immobilized"
      | "impaired"
      | "prone"
      | "stunned"
      | "unconscious";
    location: string;
    action: string;
    attacker: string | null;
    note: number;
    seconds?: number | null;
    disables?: string[];
    max_move?: number | null;
    physical_skills?: number;
    origin?: string;
    outlook?: ("lasting" | "permanent" | "temporary") | null;
  }
  /**
   * What the conditions come to, so that whoever applies them needs no rule.
   */
  interface GurpsLimits {
    blind: boolean;
    deaf: boolean;
    max_move: number | null;
    physical_skills: number;
    disabled: string[];
    grounded?: boolean;
    shock?: number;
  }
  interface Pending {
    action: string;
    options: string[];
    target: string;
    chooser: string | null;
    location: string | null;
    offers: Offer[];
  }
  interface Offer {
    penalty: string;
    points: number;
    effect: string;
    room?: number | null;
    origin?: string;
  }
  /**
   * Keyed by true ids, for the GM's tab to hand out. Only the values may reach players.
   */
  interface PlayersView {
    combatants: {
      [k: string]: SeenCombatant;
    };
    choices: {
      [k: string]: SeenChoice;
    };
  }
  interface SeenCombatant {
    key: string;
    name: string;
    side: "foe" | "party";
    hp: number | null;
    max_hp: number | null;
    vitality: "dead" | "down" | "up";
    figure: string;
    marks: {
      [k: string]: "hurt" | "lost" | "severe";
    };
    summary: string[];
    hurts: SeenHurt[];
  }
  interface SeenHurt {
    location: string;
    cost: string;
    attacker: string | null;
    condition?: string | null;
  }
  interface SeenChoice {
    key: string;
    target: string;
    location: string | null;
    offers: Offer[];
    chooser: string;
  }
  interface Row {
    number: number;
    id: string;
    type: string;
    by: string | null;
    at: string;
    batch: string | null;
    encounter: number | null;
    round: number | null;
    place: number[];
    before: number | null;
    command: {
      [k: string]: any;
    };
    stands: boolean;
    undone: boolean;
    amended: boolean;
    undoable: boolean;
    headline: string;
    steps: string[];
    dice: Roll[];
    result: {
      [k: string]: any;
    };
    changes: Change[];
    corrects: number[];
    players: SeenRow | null;
    secret: boolean;
    marks: {
      [k: string]: "hurt" | "lost" | "severe";
    };
    figure: string | null;
    amendments: Amendment[];
  }
  interface Roll {
    name: string;
    die: Die;
    total: number;
    faces: number[];
    given: boolean;
  }
  interface Die {
    count: number;
    sides: number;
  }
  interface Change {
    combatant: string;
    name: string;
    what: string;
    before: number | string | null;
    after: number | string | null;
  }
  interface SeenRow {
    key: string;
    headline: string;
    steps?: string[];
    dice?: Roll[];
    target?: string | null;
    attacker?: string | null;
    location?: string | null;
    critical?: boolean;
    reminders?: string[];
    marks?: {
      [k: string]: "hurt" | "lost" | "severe";
    };
    figure?: string | null;
    own_roll?: OwnRoll | null;
  }
  /**
   * The point in an action at which a hero's player would pick up the dice.
   */
  interface OwnRoll {
    name: string;
    dice: Roll[];
    steps: string[];
  }
  /**
   * A likely correction of an action, for a button.
   */
  interface Amendment {
    label: string;
    set: {
      [k: string]: any;
    };
    is_on: boolean;
  }
  interface LeanUpdate {
    type: "update";
    version: number;
    checksum: string;
    combatants: {
      [k: string]: {
        [k: string]: any;
      };
    };
    retired: string[];
    pending: ListPatch;
    players: LeanPlayersView;
    rows: Row[];
  }
  interface ListPatch {
    splices: Splice[];
  }
  interface Splice {
    at: number;
    drop: number;
    add: unknown[];
  }
  interface LeanPlayersView {
    combatants: {
      [k: string]: {
        [k: string]: any;
      };
    };
    choices: {
      [k: string]: SeenChoice;
    };
    open: string[];
  }
  /**
   * The client that wrote to Foundry has left, and this one takes over.
   */
  interface WriterNamed {
    type: "writer";
    writer: boolean;
  }
  /**
   * The GM's answer, after which the connection closes.
   */
  interface Paired {
    type: "paired";
    key: string | null;
  }
  /**
   * The result of hello.
   */
  interface Welcome {
    campaign: string | null;
    version: number;
    checksum: string;
    ruleset: string | null;
    rule_sets: {
      [k: string]: string;
    };
    state: State;
    players: PlayersView;
    release: string;
    continues: boolean;
    writer: boolean;
    partial?: boolean;
    retired?: string[];
  }
  /**
   * Holds no entry numbers, so that equal fights give equal states however they were corrected.
   */
  interface State {
    combatants: {
      [k: string]: CombatantState;
    };
    pending: Pending[];
  }
  interface History {
    rows: Row[];
    before: number | null;
    encounters: {
      [k: string]: string;
    };
  }
  interface Encounters {
    encounters: Encounter[];
  }
  interface Encounter {
    number: number;
    last: number;
    name: string;
    alias: string;
    began: string;
    ended: string | null;
    rounds: number;
  }
  interface Roster {
    combatants: {
      [k: string]: string;
    };
  }
  interface StatsRead {
    lines: string[];
    warnings: string[];
    stats: {
      [k: string]: any;
    };
    blanks: {
      [k: string]: string;
    };
    figure: string;
  }
  interface MedicalRecord {
    name: string;
    wounds: Scar[];
  }
  interface Scar {
    number: number | null;
    location: string;
    what: string;
    attacker: string | null;
    encounter: string | null;
    round: number | null;
    now: string | null;
    ended?: string | null;
  }
  interface Secrets {
    amendments: {
      [k: string]: any;
    }[];
    is_alias_amended?: boolean;
  }
  /**
   * The words that commands may use under the tables in force, for forms and pickers.
   */
  interface Lexicon {
    ruleset: string;
    options: {
      [k: string]: any;
    };
    tables: {
      [k: string]: any;
    };
    dice: {
      [k: string]: Die;
    };
    rolls?: {
      [k: string]: string[];
    };
    places: Place[];
    other_places?: Place[];
    additions?: string[];
    stats: string[];
    forms: {
      [k: string]: Field[];
    };
    announced: string[];
    stat_form: Field[];
    option_form?: Field[];
    figures: {
      [k: string]: Figure;
    };
    handbook?: Handbook;
    penalties?: string[];
    damage_types?: string[];
    conditions?: string[];
    aliases?: {
      [k: string]: string;
    };
  }
  /**
   * Something that `aim` can name.
   */
  interface Place {
    name: string;
    figure: string[];
    aim_penalty?: number | null;
    area?: string | null;
    penalties?: string[];
  }
  /**
   * How to ask for one value. Put it on an action's field or a stat: `Annotated[int, Field("Damage")]`.
   */
  interface Field {
    label?: string;
    cli?: string;
    help?: string;
    among?: string;
    blank?: string;
    section?: string;
    linked?: boolean;
    kind?:
      | (
          | "by_place"
          | "by_word"
          | "combatant"
          | "entry"
          | "flag"
          | "fraction"
          | "number"
          | "seconds"
          | "text"
          | "word"
          | "words"
        )
      | null;
    name?: string;
    required?: boolean;
    min?: number | null;
    max?: number | null;
    choices?: string[];
  }
  /**
   * A silhouette. `figures.toml` explains the fields.
   */
  interface Figure {
    width: number;
    height: number;
    regions: {
      [k: string]: Shape;
    };
  }
  interface Shape {
    path: string;
    x: number;
    y: number;
    flip?: boolean;
    mark_size?: number;
  }
  /**
   * The tables and rulings in force, for people to read.
   */
  interface Handbook {
    charts: Chart[];
    rulings: string[];
  }
  interface Chart {
    title: string;
    columns: string[];
    rows: string[][];
  }
  interface ReplayPage {
    html: string;
    pictures: PictureSources;
  }
  /**
   * By true ids, which must not reach the page.
   */
  interface PictureSources {
    grounds: {
      [k: string]: Cutting;
    };
    portraits: {
      [k: string]: string;
    };
  }
  /**
   * The part of a scene's picture that one ground shows.
   */
  interface Cutting {
    scene: string;
    bounds: [number, number, number, number] | null;
    /**
     * @minItems 4
     * @maxItems 4
     */
    area: [number, number, number, number];
    floor: [number, number, number, number][];
  }
  interface CorrectionResult {
    number: number;
    headline: string;
    corrects: number[];
    consequences: string[];
    attacks: DoubtfulAttack[];
    linked: LinkedEntry[];
    digest: string;
    state?: State | null;
    changes?: StatePatch | null;
  }
  /**
   * Made under a penalty that the correction changes. Whether it would have hit is the GM's call.
   */
  interface DoubtfulAttack {
    action: string;
    number: number;
    text: string;
  }
  /**
   * A hit-point entry that goes with its cause, unless the correction's `keep` names it.
   */
  interface LinkedEntry {
    action: string;
    number: number;
    text: string;
    kept: boolean;
  }
  /**
   * From the whole state as it is to the one that a correction would lead to.
   */
  interface StatePatch {
    combatants: {
      [k: string]: {
        [k: string]: any;
      };
    };
    retired: string[];
    opened: Pending[];
    closed: string[];
  }
  /**
   * The result of pair. The bridge's page shows the same code.
   */
  interface PairCode {
    code: string;
  }
  /**
   * For the GM alone: the last fight includes its secret actions.
   */
  interface RulesPreview {
    changes: string[];
    odds: Chart[];
    last_fight: string[];
  }
  interface Recap {
    title: string;
    parts: RecapPart[];
    discord: string;
  }
  interface RecapPart {
    heading: string;
    lines: string[];
  }
  interface TablesText {
    text: string;
  }
  /**
   * The fields of the `tables` command that would adopt a file.
   */
  interface TablesRead {
    tables: {
      [k: string]: any;
    };
    options: {
      [k: string]: any;
    };
  }
}
