"""Judge a formula that someone has written down, against a proven one, for every n."""
