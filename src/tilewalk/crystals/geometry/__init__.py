"""Points that repeat: a cell's lengths and angles, its symmetry, and which points are close."""
