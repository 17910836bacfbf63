"""Survey many nets: find the files of a folder, share out the work, and keep plain results."""
