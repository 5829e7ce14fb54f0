"""One file per algorithm, in a folder per family."""
