"""Pictures: one scene, and a renderer for each format."""
