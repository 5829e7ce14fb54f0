"""Itemsets, rules, measures and thresholds, and the data that they are about."""
