"""Attribute tables, and numbers as attributes."""
