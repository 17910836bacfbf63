"""A loop given by its corners or its moves: a simple rectilinear polygon on the tiles."""
