// Beside the types of foundry-module/types/replay.d.ts, which are made from the Python model.

type Who = number;
type Side = Member["side"];
type View = "corrected" | "table";
type Spot = NonNullable<Frame["spots"][string]>;
type Point = { x: number; y: number };
/** `data:` addresses, by a ground's place and by `Who`. */
type Pictures = { grounds?: Record<number, string>; portraits?: Record<Who, string> };
