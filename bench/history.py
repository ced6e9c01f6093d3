"""Measures `lakemark regressions` on real noise, beside Apache Otava with its defaults.

Give it CSV files of series,index,value. From each series of 60 points or more it draws windows of
up to 100, shuffles them so that they are stable, and plants a step 30 points from the end. A step
is found if a rise is reported within 5 points of it. Series of one file weigh the same.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from common import install_peer, lakemark

OTAVA = "apache-otava==0.8.0"
SHORTEST, LONGEST, AFTER, NEAR = 60, 100, 30, 5
STEPS = (0.10, 0.25)
DAYS = 30
RUN_OTAVA = """
import json, sys
from otava.analysis import compute_change_points

def search(values):
    points, _ = compute_change_points(values)
    return [(int(point.index), point.stats.mean_2 - point.stats.mean_1) for point in points]

json.dump([search(values) for values in json.load(sys.stdin)], sys.stdout)
"""

Values = list[float]
Shifts = list[tuple[int, float]]


def read_series(file: Path) -> list[Values]:
    series = defaultdict(list)
    with gzip.open(file, "rt") if file.suffix == ".gz" else file.open() as text:
        for row in csv.DictReader(text):
            series[row["series"]].append(float(row["value"]))
    return [values for values in series.values() if len(values) >= SHORTEST]


def stable_window(values: Values, draws: random.Random) -> Values:
    size = min(len(values), LONGEST)
    start = draws.randint(0, len(values) - size)
    return draws.sample(values[start : start + size], size)


def by_lakemark(all_values: list[Values]) -> list[Shifts]:
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-") as name:
        file = Path(name) / "series.csv"
        with file.open("w") as text:
            print("series,index,value", file=text)
            for number, values in enumerate(all_values):
                text.writelines(f"s{number},{at},{value}\n" for at, value in enumerate(values))
        found: list[Shifts] = [[] for _ in all_values]
        for shift in lakemark(file.parent, "regressions", "--series", str(file)):
            found[int(shift["series"][1:])].append((shift["index"], shift["change"]))
    return found


def by_otava(all_values: list[Values]) -> list[Shifts]:
    python = install_peer(OTAVA, "otava").with_name("python")
    command = [str(python), "-W", "ignore", "-c", RUN_OTAVA]
    found: list[Shifts] = json.loads(
        subprocess.check_output(command, input=json.dumps(all_values), text=True)
    )
    return found


def share(hits: list[bool]) -> float:
    return sum(hits) / len(hits)


def recall(windows: list[Values], found: list[Shifts]) -> float:
    return share(
        [
            any(abs(index - len(values) + AFTER) <= NEAR and rise > 0 for index, rise in shifts)
            for values, shifts in zip(windows, found)
        ]
    )


def ever_alarmed(found: list[Shifts]) -> float:
    return share([any(found[at : at + DAYS]) for at in range(0, len(found), DAYS)])


def measure(file: Path, options: argparse.Namespace) -> bool:
    draws = random.Random(options.seed)
    series = read_series(file)
    stable = [stable_window(series[at % len(series)], draws) for at in range(options.stable)]
    shared = stable[: options.count]
    alarms = share([bool(shifts) for shifts in by_lakemark(stable)])
    print(f"{file.name}, {len(series)} series")
    print(f"  false alarms: {alarms:.1%}; Otava {share([bool(s) for s in by_otava(shared)]):.1%}")
    daily = [values[: len(values) - day] for values in stable[:1000] for day in range(DAYS)]
    ours, theirs = by_lakemark(daily), by_otava(daily[: options.daily * DAYS])
    print(f"  on any of {DAYS} days: {ever_alarmed(ours):.1%}; Otava {ever_alarmed(theirs):.1%}")
    met = alarms <= 0.01
    for step in STEPS:
        planted = [v[:-AFTER] + [value * (1 + step) for value in v[-AFTER:]] for v in shared]
        own, peer = recall(planted, by_lakemark(planted)), recall(planted, by_otava(planted))
        print(f"  +{step:.0%} found: {own:.1%}; Otava {peer:.1%}", flush=True)
        met &= own >= peer
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=1000, help="windows that both search")
    parser.add_argument("--stable", type=int, default=5000, help="for lakemark's false alarms")
    parser.add_argument("--daily", type=int, default=100, help="that Otava searches every day")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = [measure(file, options) for file in options.files]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
