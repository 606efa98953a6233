import { Document } from "./document.mjs";

/** Its pages stay plain data here. */
export class JournalEntry extends Document {
  static documentName = "JournalEntry";
}
