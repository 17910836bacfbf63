"""Do many tasks side by side, in the user's executor or in processes of our own."""
