"""The record of a run, which everything else reads."""
