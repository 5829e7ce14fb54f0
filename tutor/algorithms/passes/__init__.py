"""Apriori's answer from fewer passes over the database."""
