"""What every part shares: errors, limits, progress, records, findings and seeded chance."""
