"""Commands in, events out, and state as a fold over them. Pure, and blind to which rule set is played."""
