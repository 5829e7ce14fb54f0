"""Apriori and its variants: generate candidates, scan, keep the frequent, repeat."""
