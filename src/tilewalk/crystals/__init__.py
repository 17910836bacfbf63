"""From a file to a periodic graph: `formats` reads it, and `atoms` finds a crystal's net."""
