from tutor.patterns.rules import Rule, Split

# The textbook's 5,000 students: 3,000 play basketball, 3,750 eat cereal, and 2,000 do both.
RULE = Rule(Split(("basketball",), ("cereal",)), 2000, 3000, 3750, 5000)


def rows_of(table):
    return [[table[column, row] for column in range(3)] for row in range(3)]


def test_the_counts_with_their_sums():
    assert rows_of(RULE.table) == [[2000, 1000, 3000], [1750, 250, 2000], [3750, 1250, 5000]]


def test_the_counts_that_independence_would_give():
    assert rows_of(RULE.expected) == [[2250, 750, 3000], [1500, 500, 2000], [3750, 1250, 5000]]
