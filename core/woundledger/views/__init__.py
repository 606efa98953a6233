"""What people and programs read: states, history and consequences, for the GM and for players."""
