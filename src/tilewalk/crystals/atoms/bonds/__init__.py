"""Draw a solid's bonds. `kinds.py` chooses among the rules, which docs/crystals.md states."""
