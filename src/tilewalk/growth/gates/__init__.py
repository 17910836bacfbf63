"""One repeating piece of a periodic graph, and searches inside it from its boundary."""
