"""Lessons, and the runs that they or the user ask for."""
