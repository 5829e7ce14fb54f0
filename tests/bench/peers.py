"""Each peer as its users call it, from a list of baskets, and its results in one form."""

import sys


def mlxtend(method):
    def run(baskets, support, confidence):
        import pandas
        from mlxtend import frequent_patterns
        from mlxtend.preprocessing import TransactionEncoder

        encoder = TransactionEncoder()
        table = pandas.DataFrame(encoder.fit(baskets).transform(baskets), columns=encoder.columns_)
        itemsets = getattr(frequent_patterns, method)(table, support, use_colnames=True)
        return itemsets, frequent_patterns.association_rules(itemsets, len(baskets), min_threshold=confidence)

    return run


def rusket(method):
    def run(baskets, support, confidence):
        import rusket

        itemsets = getattr(rusket, method)(rusket.from_transactions(baskets), support)
        return itemsets, rusket.association_rules(itemsets, len(baskets), min_threshold=confidence)

    return run


def from_frames(result, rows):
    itemsets, rules = result
    counts = {
        frozenset(items): round(share * rows) for items, share in zip(itemsets.itemsets, itemsets.support, strict=True)
    }
    return counts, set(zip(map(frozenset, rules.antecedents), map(frozenset, rules.consequents), strict=True))


def efficient_apriori(baskets, support, confidence):
    from efficient_apriori import apriori

    return apriori(baskets, support, confidence, max_length=99)


def from_efficient_apriori(result, rows):
    counts = {frozenset(items): count for level in result[0].values() for items, count in level.items()}
    return counts, {(frozenset(rule.lhs), frozenset(rule.rhs)) for rule in result[1]}


def pyfim(method):
    def run(baskets, support, confidence):
        import fim

        return getattr(fim, method)(
            baskets, target="r", supp=100 * support, conf=100 * confidence, zmin=2, report="aC", mode="o"
        )

    return run


def from_pyfim(result, rows):
    return None, {(frozenset(left), frozenset([right])) for right, left, *_ in result}


# Each with its ways to mine, of which the faster counts.
PEERS = {
    "mlxtend": ([mlxtend("fpgrowth"), mlxtend("apriori")], from_frames),
    "efficient-apriori": ([efficient_apriori], from_efficient_apriori),
    "rusket": ([rusket("fpgrowth"), rusket("eclat")], from_frames),
    "pyfim": ([pyfim("eclat"), pyfim("fpgrowth")], from_pyfim),
}

if __name__ == "__main__":  # the mlxtend script, from a file to CSV
    sys.modules["pyarrow"] = None  # only rusket needs it, and it would slow the start of pandas
    path, separator, support, confidence, method, output = sys.argv[1:]
    with open(path) as lines:
        baskets = [[item.strip() for item in line.strip().split(separator)] for line in lines]
    rules = mlxtend(method)(baskets, float(support), float(confidence))[1]
    rules[["antecedents", "consequents", "support", "confidence", "lift"]].to_csv(output, index=False)
