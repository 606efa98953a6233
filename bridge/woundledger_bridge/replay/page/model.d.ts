// What Python writes into the page. woundledger/views/replay/model.py says what each field means.

type Who = number;
type Side = "party" | "foe";
type View = "corrected" | "table";

interface Die {
  count: number;
  sides: number;
}

interface Throw {
  name: string;
  die: Die;
  total: number;
  faces: number[];
  given: boolean;
}

interface Status {
  name: string;
  presence: "awaited" | "here" | "gone";
  hp: number | null;
  max_hp: number | null;
  temp_hp: number;
  figure: string;
  marks: Record<string, string>;
  summary: string[];
}

interface Frame {
  moment: number;
  kind: string;
  headline: string;
  scene: number;
  round: number | null;
  attacker: Who | null;
  target: Who | null;
  location: string | null;
  critical: boolean;
  amended: boolean;
  wounds: string[];
  swings: Record<Who, number>;
  steps: string[];
  dice: Throw[];
  rules: string[];
  strikes: number[];
  restores: number[];
  statuses: Record<Who, Status>;
}

interface Score {
  hits: number;
  misses: number;
  criticals: number;
  dealt: number | null;
  taken: number | null;
  healed: number | null;
  wounds: number;
  counts: Record<string, number>;
  struck: Record<string, number>;
}

interface Throws {
  who: Who | null;
  name: string;
  die: Die;
  totals: Record<number, number>;
}

interface Scene {
  name: string;
  day: string;
  rounds: number;
  cast: Who[];
  scores: Record<Who, Score>;
  throws: Throws[];
}

interface Replay {
  title: string;
  ruleset: string;
  has_criticals: boolean;
  counted: string[];
  figures: Record<string, Protocol.Figure>;
  for_players: boolean;
  cast: { name: string; side: Side }[];
  scenes: Scene[];
  corrected: Frame[];
  table: Frame[];
  places: Record<string, string[]>;
  odds: Record<string, string>;
  ways: Record<string, Record<number, number>>;
}
