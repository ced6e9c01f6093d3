"""Counts the gate's false alarms and misses in real TPC-H experiments on DuckDB, gated at 5%.

quiet    -e duckdb -e duckdb
busy     the same, beside a program that takes the CPUs and their caches in random bursts
planted  one query of the second side, drawn at random, takes 10% longer
apart    two separate runs, one after the other, compared with no history
"""

from __future__ import annotations

import argparse
import contextlib
import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from common import ROOT, lakemark

GATE = ("--fail-on-regression", "5%")


def disturb(seed: int) -> None:
    draws = random.Random(seed)
    memory = bytearray(64 << 20)
    while True:
        until = time.monotonic() + draws.expovariate(1 / 0.3)
        while time.monotonic() < until:
            memory.reverse()
        time.sleep(draws.expovariate(1 / 0.3))


@contextlib.contextmanager
def busy_neighbour(seed: int) -> Iterator[None]:
    seeds = range(seed, seed + len(os.sched_getaffinity(0)))
    workers = [multiprocessing.Process(target=disturb, args=(one,), daemon=True) for one in seeds]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()


def slowed_engine(folder: Path) -> Path:
    engine = yaml.safe_load((ROOT / "engines/duckdb/engine.yaml").read_text())
    del engine["adbc"]
    engine["parameters"]["slowed"] = {"default": "none"}
    engine["python"]["adapter"] = "slowed_adapter.py"
    home = folder / "slowed"
    home.mkdir()
    # An adapter is one file, so its base class takes the place of the import.
    base = (ROOT / "engines/duckdb/duckdb_adapter.py").read_text() + "DuckDb = Engine"
    slowed = (ROOT / "bench/steps/slowed_adapter.py").read_text()
    whole = slowed.replace("from duckdb_adapter import Engine as DuckDb", base)
    (home / "slowed_adapter.py").write_text(whole)
    (home / "engine.yaml").write_text(yaml.safe_dump(engine))
    return home


def experiment(batch: str, slowed: str | None) -> Any:
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-") as name:
        folder = Path(name)

        def call(*arguments: str) -> Any:
            return lakemark(folder, *arguments, own_cache=False, statuses=(0, 3))

        if batch == "apart":
            first, second = (call("run", "tpch")["experiment_id"] for _ in range(2))
            return call("compare", first, second, *GATE)
        sides = ["duckdb", "duckdb"]
        if slowed:
            engine = slowed_engine(folder)
            sides = [str(engine), f"{engine},slowed={slowed}"]
        return call("run", "tpch", "-e", sides[0], "-e", sides[1], *GATE)["comparisons"][0]


def run_batch(batch: str, count: int, seed: int) -> bool:
    draws = random.Random(seed)
    alarms = caught = 0
    for number in range(1, count + 1):
        slowed = f"q{draws.randint(1, 22)}" if batch == "planted" else None
        comparison = experiment(batch, slowed)
        blamed = {breach["query"] or "the suite" for breach in comparison["breaches"]}
        caught += slowed in blamed
        alarms += bool(blamed - {slowed})
        queries = comparison["queries"]
        shown = [one for one in queries if one["query"] == slowed] or queries
        worst = max(shown, key=lambda one: one["ratio"])
        print(
            f"{batch} {number}: overall {comparison['ratio']:.3f}; {worst['query']} "
            f"{worst['ratio']:.3f} in {worst['samples']}; blamed {sorted(blamed) or 'none'}",
            flush=True,
        )
    found = f", and {caught} slowdowns caught" if batch == "planted" else ""
    print(f"{batch}: {alarms} false alarms in {count} experiments{found}", flush=True)
    return alarms <= count / 20 and (batch != "planted" or caught >= 0.9 * count)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    batches = ["quiet", "busy", "planted", "apart"]
    parser.add_argument("--batches", nargs="+", choices=batches, default=batches)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = []
    for batch in options.batches:
        with busy_neighbour(options.seed) if batch == "busy" else contextlib.nullcontext():
            met.append(run_batch(batch, options.count, options.seed))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
