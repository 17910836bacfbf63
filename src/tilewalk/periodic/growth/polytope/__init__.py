"""Find the limit polytope, and guess the rays and cones along which the distances repeat."""
