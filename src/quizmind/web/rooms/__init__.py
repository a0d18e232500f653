"""Running rooms: their clocks, their sockets, and the door for guests."""
