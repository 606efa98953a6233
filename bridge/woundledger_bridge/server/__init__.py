"""The websocket bridge. `pairing` lets clients in, `room` answers them, and `service` runs it all."""
