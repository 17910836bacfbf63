"""Find the answers among everything else that a solver prints."""
