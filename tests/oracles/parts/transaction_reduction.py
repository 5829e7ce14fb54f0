from tests.oracles.definitions import frequent_itemsets


def longest_frequent(given):
    """For each TID, the size of the longest frequent itemset in its transaction."""
    frequent = frequent_itemsets(given.baskets, given.min_count)
    return {
        tid: max((len(items) for items in frequent if items <= set(basket)), default=0)
        for tid, basket in zip(given.tids, given.baskets, strict=True)
    }


def struck(given, k):
    return [tid for tid, size in longest_frequent(given).items() if size == k - 1]


def scanned(given, k):
    return sum(size >= k - 1 for size in longest_frequent(given).values())


ORACLES = {"struck": struck, "scanned": scanned}
