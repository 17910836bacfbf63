"""Draw a solid's bonds. `bonding.py` chooses among the rules, which docs/crystals.md states."""
