"""Parts of a solution, and how they are read, marked and drilled. It knows no algorithm."""
