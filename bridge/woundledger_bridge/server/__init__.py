"""The websocket bridge. `handshake` and `room` are the protocol, without I/O; `service` runs them."""
