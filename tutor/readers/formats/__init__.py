"""Each way of storing a grid of cells."""
