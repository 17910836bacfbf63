"""Read the files of the program Systre. `blocks.py` splits one, and each kind has its reader."""
