"""A folder for each algorithm, with its method, its events and its exercises."""
