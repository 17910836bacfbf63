"""From bytes to a validated Maze or Garden, and the tools for making new ones."""
