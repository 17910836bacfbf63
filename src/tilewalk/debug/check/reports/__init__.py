"""Put what a check found into words. `report` is the whole, and the others are its parts."""
