"""Algorithms that turn the table round, and work on lists of transaction ids."""
