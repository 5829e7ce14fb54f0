"""Exams: setting them, printing them and marking them."""
