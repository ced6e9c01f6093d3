"""Times the commands that read the store, at 1,000 and at 10,000 runs.

Each run is a copy of one real TPC-H run with 110 executions, in files of its own, with new ids and
seeded noise on its times. Run this with the toolchain's Python.
"""

from __future__ import annotations

import argparse
import random
import shutil
import statistics
import sys
import tempfile
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

import duckdb
import pyarrow
import pyarrow.compute
import pyarrow.parquet
from common import lakemark

QUERY = "select engine_label, query, median(seconds) from timings group by all"
GOALS = {("runs",): 1.0, ("sql", QUERY): 1.0, ("regressions",): 3.0}
FIRST_DAY = datetime(2020, 1, 1, tzinfo=timezone.utc)
SIDES = 3


class Copier:
    def __init__(self, folder: Path, seed: int) -> None:
        self.store = folder / "store"
        self.model = lakemark(folder, "run", "tpch", "--repeat", "4")["experiment_id"]
        files = self.store.glob(f"*/{self.model}.parquet")
        self.tables = {file.parent: pyarrow.parquet.read_table(file) for file in files}
        self.draws = random.Random(seed)
        self.count = 1

    def add_run(self) -> None:
        started = FIRST_DAY + timedelta(hours=self.count)
        name = f"{started:%Y%m%d-%H%M%S}-{self.count:06x}"
        for folder, table in self.tables.items():
            columns = dict(zip(table.column_names, table.columns))
            for key in columns.keys() & {"run_id", "experiment_id", "execution_id"}:
                columns[key] = pyarrow.compute.replace_substring(columns[key], self.model, name)
            if folder.name == "fact_runs":
                columns.update(started_at=[started], engine_label=[f"side{self.count % SIDES}"])
            if folder.name == "fact_queries":
                noise = [self.draws.lognormvariate(0, 0.1) for _ in range(len(table))]
                columns["seconds"] = pyarrow.compute.multiply(columns["seconds"], noise)
            copy = pyarrow.table(columns, schema=table.schema)
            pyarrow.parquet.write_table(copy, folder / f"{name}.parquet")
        self.count += 1


def seconds_of(folder: Path, *arguments: str) -> float:
    began = time.perf_counter()
    lakemark(folder, *arguments)
    return time.perf_counter() - began


def measure(folder: Path, copier: Copier) -> bool:
    print(f"{copier.count} runs; indexing the new ones: {seconds_of(folder, 'sql', QUERY):.1f} s")
    met = True
    for command, goal in GOALS.items():
        seconds = statistics.median(seconds_of(folder, *command) for _ in range(5))
        print(f"  {command[0]}: {seconds:.2f} s (goal {goal:g})")
        met &= seconds < goal
    extra, runs = [], []
    for _ in range(9):
        runs.append(seconds_of(folder, "run", "tpch", "--queries", "6", "--repeat", "1"))
        extra.append(seconds_of(folder, "sql", "select 1") - seconds_of(folder, "sql", "select 1"))
    print(f"  a short run: {statistics.median(runs):.2f} s")
    print(f"  taking it into the index: {statistics.mean(extra):.2f} s")
    began = time.perf_counter()
    duckdb.connect(config={"autoinstall_known_extensions": False}).execute(
        "select engine_label, query, median(seconds) from read_parquet(?) "
        "join read_parquet(?) using (run_id) where not warmup group by all",
        [f"{copier.store}/{table}/*.parquet" for table in ("fact_queries", "fact_runs")],
    ).fetchall()
    print(
        f"  the same SQL in DuckDB, on the files: {time.perf_counter() - began:.1f} s", flush=True
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="moves the store and its cache here afterwards")
    options = parser.parse_args()
    met = True
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-") as name:
        folder = Path(name) / "work"
        copier = Copier(folder, options.seed)
        for runs in options.runs:
            while copier.count < runs:
                copier.add_run()
            met &= measure(folder, copier)
        if options.keep:
            shutil.move(folder, options.keep)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
