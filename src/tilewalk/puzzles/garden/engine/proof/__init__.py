"""`check` proves or rejects a `claim`, with the geometry in `cones`. `tally` adds up a true one."""
