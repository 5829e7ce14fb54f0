"""Pattern growth: frequent itemsets without candidates."""
