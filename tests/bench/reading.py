"""Reading a CSV file into baskets, beside pandas doing the same: python -m tests.bench.reading"""

import io
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd

from tests.bench.generated import baskets
from tests.bench.mining import best_time
from tests.bench.own_data import LAYOUTS
from tutor.readers.reading import read_bytes

SIZES = (10_000, 100_000)


def long_by_pandas(raw):
    return pd.read_csv(io.BytesIO(raw)).groupby("Order", sort=False)["Item"].agg(list).tolist()


def one_hot_by_pandas(raw):
    frame = pd.read_csv(io.BytesIO(raw))
    names = np.array(frame.columns, object)
    return [names[row].tolist() for row in frame.to_numpy(bool)]


def peak_memory(raw):
    tracemalloc.start()
    read_bytes(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def files(size):
    rows = baskets(size, seed=size)
    long, one_hot = ("\n".join(LAYOUTS[layout](rows)).encode() for layout in ("long", "one-hot"))
    yield "long", long, long_by_pandas
    yield "one-hot, 1 and 0", one_hot, one_hot_by_pandas
    in_words = pd.read_csv(io.BytesIO(one_hot)).astype(bool).to_csv(index=False).encode()
    yield "one-hot, True and False", in_words, one_hot_by_pandas


if __name__ == "__main__":
    for size in SIZES:
        for name, raw, peer in files(size):
            assert list(map(set, read_bytes(raw).database.baskets)) == list(map(set, peer(raw)))
            ours, theirs = best_time(partial(read_bytes, raw)), best_time(partial(peer, raw))
            memory = peak_memory(raw) / 1e6
            print(f"{name:24}{size:>8,} baskets {ours:6.2f} s {ours / theirs:5.1f}x pandas {memory:6.0f} MB")
