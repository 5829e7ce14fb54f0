"""Frames to styled lines. Nothing here knows about a terminal or an algorithm."""
