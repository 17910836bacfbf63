"""The growth law of a tiled garden: guess the whole distance field, then prove the guess.

`patch` describes the plane; `rays`, `cycles`, `field` and `guess` make a claim about it; `proof`
accepts or rejects the claim; `series` counts; `law` is what users get. See docs/growth-law.md.
"""
