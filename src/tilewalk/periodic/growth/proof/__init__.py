"""`thresholds` and `search` guess every distance. `fan`, `fold` and `check` prove the guess."""
