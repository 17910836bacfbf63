"""Someone's solver for a list of corners (2025, day 9) or of moves (2023, day 18)."""
