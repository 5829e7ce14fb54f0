"""Where a player, a quiz or a talk stands, and what each key does to it. Nothing here needs a screen."""
