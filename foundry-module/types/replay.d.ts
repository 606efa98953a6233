// Generated from views/replay/model.py by `python -m tests.bridge.server.generated`. Do not edit.

type Anything = Replay;

interface Replay {
  title: string;
  ruleset: string;
  has_criticals: boolean;
  counted: string[];
  figures: {
    [k: string]: Figure;
  };
  for_players: boolean;
  cast: Member[];
  scenes: Scene[];
  grounds: Ground[];
  corrected: Frame[];
  table: Frame[];
  places: {
    [k: string]: string[];
  };
  odds: {
    [k: string]: string;
  };
  usual_figure: string;
  ways: {
    [k: string]: {
      [k: string]: number;
    };
  };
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
interface Member {
  name: string;
  side: "foe" | "party";
  key: string;
}
/**
 * An encounter, or what happened between two.
 */
interface Scene {
  name: string;
  day: string;
  rounds: number;
  cast: number[];
  scores: {
    [k: string]: Score;
  };
  throws: Throws[];
  recap: RecapPart[];
}
/**
 * One combatant's part in one scene. A figure that the audience may not know is None.
 */
interface Score {
  hits: number;
  misses: number;
  criticals: number;
  dealt: number | null;
  taken: number | null;
  healed: number | null;
  wounds: number;
  kills: number;
  deaths: number;
  counts: {
    [k: string]: number;
  };
  struck: {
    [k: string]: number;
  };
}
/**
 * How often one die showed each total, in the actions on one combatant or on all.
 */
interface Throws {
  who: number | null;
  name: string;
  die: Die;
  totals: {
    [k: string]: number;
  };
}
interface Die {
  count: number;
  sides: number;
}
interface RecapPart {
  heading: string;
  lines: string[];
}
/**
 * As much of a battlefield as one scene of the replay covered.
 */
interface Ground {
  key: string;
  grid: "gridless" | "hex_columns" | "hex_rows" | "square";
  cell: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  origin: [number, number];
  /**
   * @minItems 4
   * @maxItems 4
   */
  area: [number, number, number, number];
  floor: [number, number, number, number][];
  walls: [number, number, number, number][];
  doors: [number, number, number, number][];
}
interface Frame {
  moment: number;
  kind: string;
  headline: string;
  scene: number;
  round: number | null;
  attacker: number | null;
  target: number | null;
  weapon: string | null;
  attack: string | null;
  location: string | null;
  critical: boolean;
  amended: boolean;
  wounds: string[];
  swings: {
    [k: string]: number;
  };
  deaths: number[];
  steps: string[];
  dice: Roll[];
  rules: string[];
  strikes: number[];
  restores: number[];
  statuses: {
    [k: string]: Status;
  };
  ground: number | null;
  spots: {
    [k: string]: [number, number, number, number] | null;
  };
}
interface Roll {
  name: string;
  die: Die;
  total: number;
  faces: number[];
  given: boolean;
}
/**
 * One combatant at one moment.
 */
interface Status {
  name: string;
  presence: "awaited" | "gone" | "here";
  hp: number | null;
  max_hp: number | null;
  temp_hp: number;
  vitality: "dead" | "down" | "up";
  figure: string;
  marks: {
    [k: string]: "hurt" | "lost" | "severe";
  };
  summary: string[];
}
