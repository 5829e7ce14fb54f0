"""The field as a whole."""
