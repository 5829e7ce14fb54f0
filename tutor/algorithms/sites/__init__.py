"""Data that is spread over several sites, or that grows. These are simulations in one process."""
