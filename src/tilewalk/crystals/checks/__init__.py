"""Whether a reading can be trusted. `refusals` acts on what `defects` and `gaps` find."""
