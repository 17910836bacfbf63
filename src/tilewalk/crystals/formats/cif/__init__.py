"""Read a CIF. `structures.py` turns each of its blocks into atoms and a net."""
