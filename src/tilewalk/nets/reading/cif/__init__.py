"""Read a CIF. gemmi parses the text, and `structures.py` turns each block into atoms and a net."""
