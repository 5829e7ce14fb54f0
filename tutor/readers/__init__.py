"""Users' files to databases: bytes become a grid of cells, and the reader for its layout makes baskets of it."""
