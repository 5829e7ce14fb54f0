"""Many rules at once: as a graph, a plane and a scatter plot; and one rule in detail."""
