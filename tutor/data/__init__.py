"""What is mined: itemsets, databases, thresholds and rules."""
