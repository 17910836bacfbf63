"""Results as data, their layout as text, HTML or CSV, and pictures in `render`."""
