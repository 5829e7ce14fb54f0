"""The interactive screens: the only package that imports Textual."""
