"""Find out how a solver takes its map, which puzzle it solves, and what it prints."""
