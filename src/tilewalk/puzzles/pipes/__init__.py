"""The loop through S, and the tiles that it encloses."""
