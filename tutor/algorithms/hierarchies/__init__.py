"""Items that belong to kinds."""
