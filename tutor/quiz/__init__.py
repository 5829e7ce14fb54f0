"""Asking the student: predictions, drills and homework, with the mistake named."""
