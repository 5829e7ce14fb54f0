"""Asking the student: predictions, drills and concept questions, and the record of how they did."""
