"""Help for those who write lessons."""
