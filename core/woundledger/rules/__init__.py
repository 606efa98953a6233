"""The house rules, as pure functions of a body, an action and some dice."""
