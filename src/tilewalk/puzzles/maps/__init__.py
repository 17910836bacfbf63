"""From bytes to a validated Maze or Garden."""
