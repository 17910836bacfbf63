"""The mathematics of periodic graphs, with no atoms and no file formats. `graph.py` comes first."""
