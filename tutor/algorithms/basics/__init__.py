"""The definitions, and rules from frequent itemsets."""
