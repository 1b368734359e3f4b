"""Time `fit` and `verify` beside scikit-learn, and print the table of docs/performance.md.

Arguments choose the tables whose names contain them. The exit status is 1 if a target is missed.
"""

import gc
import os
import resource
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import id3ref


def uci(name, target=-1):
    """A public table, if the folder of them is known."""
    folder = os.environ.get("ID3REF_DATA")
    return folder and id3ref.read(Path(folder, "uci", name), target=target)


def noisy(rows, attributes=20, values=4, classes=2):
    """Uniform attributes. The class is the band of the first five's sum, but another in 10%."""
    random = np.random.default_rng(0)
    cells = random.integers(0, values, (attributes, rows), dtype=np.uint16)
    score = cells[:5].sum(axis=0)
    labels = np.quantile(score, np.arange(1, classes) / classes).searchsorted(score)
    labels += random.integers(1, classes, rows) * (random.random(rows) < 0.1)
    columns = [id3ref.Column(f"x{i}", range(values), each) for i, each in enumerate(cells)]
    return id3ref.Dataset(columns, id3ref.Column("class", range(classes), labels % classes))


TABLES = {  # the table, and the least speed-up
    "car": (lambda: uci("car.data"), 1),
    "mushroom": (lambda: uci("agaricus-lepiota.data", target=1), 2),
    "nursery": (lambda: uci("nursery.data"), 2),
    "adult": (lambda: uci("adult.data"), 2),
    "noisy, small": (lambda: noisy(10_000), 2),
    "noisy": (lambda: noisy(100_000), 5),
    "noisy, large": (lambda: noisy(1_000_000), 5),
    "2 values": (lambda: noisy(100_000, values=2), 5),
    "12 values, 12 classes": (lambda: noisy(100_000, values=12, classes=12), 5),
    "1,000 values": (lambda: noisy(100_000, values=1000), 5),
    "wide": (lambda: noisy(10_000, attributes=500), 2),
}


def seconds(calls, rounds):
    """The median time of each call. They take turns, so all meet the same conditions."""
    times = [[] for _ in calls]
    for _ in range(rounds):
        for call, taken in zip(calls, times, strict=True):
            start = time.perf_counter()
            result = call()
            taken.append(time.perf_counter() - start)
            del result  # freed off the clock
    return map(median, times)


def measure(data):
    """Seconds for scikit-learn's `fit`, ours, and `verify` on a nested dict and on a model."""
    cells = np.column_stack([column.codes for column in data.attributes]).astype(np.intp)
    labels = data.target.codes.astype(np.intp)
    model = id3ref.fit(data)
    nested = id3ref.to_dict(model)
    if id3ref.verify(data, nested).verdict != "valid":
        raise SystemExit("verify rejects the tree of fit")
    gc.collect()
    calls = (
        lambda: DecisionTreeClassifier(criterion="entropy", random_state=0).fit(cells, labels),
        lambda: id3ref.fit(data),
        lambda: id3ref.verify(data, nested),
        lambda: id3ref.verify(data, model),
    )
    return seconds(calls, rounds=max(3, min(201, 4_000_000 // cells.size)))


def main(words):
    """Print a row for each table, and return the names of the targets missed."""
    missed = []
    print("| table | rows | attributes | scikit-learn | fit | speed-up | target | verify ÷ fit |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, (make, target) in TABLES.items():
        if words and not any(word in name for word in words):
            continue
        if not (data := make()):
            print(f"{name}: skipped, as ID3REF_DATA is not set", file=sys.stderr)
            continue
        peer, fit, *each_verify = measure(data)
        verify = max(each_verify)
        print(
            f"| {name} | {len(data):,} | {len(data.attributes)} | {peer * 1e3:,.1f} ms "
            f"| {fit * 1e3:,.1f} ms | {peer / fit:.2f} | {target} | {verify / fit:.2f} |",
            flush=True,
        )
        missed += [f"fit on {name}"] * (peer < target * fit)
        missed += [f"verify on {name}"] * (verify > 2 * fit)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30
    print(f"\nPeak memory of the whole run, scikit-learn included: {peak:.2f} GiB")
    return missed + ["memory"] * (peak > 2)


if __name__ == "__main__":
    if missed := main(sys.argv[1:]):
        raise SystemExit(f"Missed: {'; '.join(missed)}")
