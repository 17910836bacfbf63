"""Read the inside of a day 21 solver's run: what it prints, its searches and its formula."""
