"""The websocket bridge. `greeting` and `table` are the protocol, without I/O; `service` runs them."""
