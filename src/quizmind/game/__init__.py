"""A room, its seats and its clock. Nothing here has a socket or reads the time."""
