// Beside the types of foundry-module/types/replay.d.ts, which are made from the Python model.

type Who = number;
type Side = Member["side"];
type View = "corrected" | "table";
