"""Choose a small, round cell and find its symmetries. Every guess is checked on the edges."""
