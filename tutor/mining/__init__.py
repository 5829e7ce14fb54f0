"""The fast miner for large files. It records nothing, and works on whole arrays at a time."""
