"""How numbers, lists and errors are written for users, and how their text is kept harmless."""
