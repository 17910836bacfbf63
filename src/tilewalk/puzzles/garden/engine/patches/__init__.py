"""One repeating piece of a tiled garden, and searches inside the piece from its boundary."""
