from itertools import count

from tests.oracles import definitions


def candidates_in_scan(given, k):
    return len(definitions.candidates(given.baskets, given.min_count, k))


def scans(given, _):
    return next(k for k in count() if not candidates_in_scan(given, k + 1))


ORACLES = {"candidates in scan": candidates_in_scan, "scans": scans}
