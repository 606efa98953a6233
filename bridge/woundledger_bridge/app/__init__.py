"""The app: a bridge with a page. `launcher` starts it, and `tasks` is all that the page can do."""
