"""Guess a claim about every distance. A fault here can cost time, but cannot change a count.

`distances`, `cycles` and `rays` find the fastest directions. `patterns`, `outcomes`, `field` and
`thresholds` make a claim from them.
"""
