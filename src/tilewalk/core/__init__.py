"""What every part shares: errors, limits, records, findings, text and seeded chance."""
