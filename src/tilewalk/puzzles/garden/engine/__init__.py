"""The engine that proves a tiled garden's growth law. docs/growth-law.md explains the method.

It keeps distances only at the *gates* on a copy's boundary, which makes it far faster on a large
grid than the engine for nets. `patches` cuts the plane into pieces, `guess` makes a claim about
every distance, `proof` checks the claim, and `series.py` counts by it.
"""
