"""Run a solver's command as a process, in a copy of the user's project."""
