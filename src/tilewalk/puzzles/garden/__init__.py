"""Count the plots that a walk can end on: by a search, by the growth law, or by the usual fit."""
