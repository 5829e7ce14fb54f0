"""Parts and random problems that the exercises of several algorithms have in common."""
