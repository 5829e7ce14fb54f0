"""Finding the rules that matter: by correlation, by constraints and by template."""
