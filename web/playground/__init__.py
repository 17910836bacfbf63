"""The Python half of the playground, which runs in the browser."""
