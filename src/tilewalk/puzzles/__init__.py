"""Read and solve the two puzzles. These modules are quick to import."""
