"""What every product shares: errors, limits, progress, files, vectors and workers."""
