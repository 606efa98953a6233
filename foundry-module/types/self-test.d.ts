export {};

declare global {
  namespace WoundLedger {
    /** A base actor, and two unlinked tokens of it. */
    type Scratch = { actor: Actor; tokens: (TokenDocument & { actor: Actor })[] };

    type Check = { name: string; data?: Record<string, string>; run(scratch: Scratch): unknown };

    /** A game system's checks, and the data of the scratch actor that they need. */
    type Suite = { source: object; checks: Check[] };
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "woundLedger.scratchMessage": (message: ChatMessage) => void;
    }
  }
}
