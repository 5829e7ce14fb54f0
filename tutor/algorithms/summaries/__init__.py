"""What can be said once the frequent itemsets are known."""
