"""Runs each built-in benchmark on each local engine, and writes the table of docs/benchmarks.md.

A cell counts the queries that were right by independent evidence. What fell short is printed.
Cells that are not chosen stay as they are.
"""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, lakemark

# DuckDB is the witness of the others, and comes last so that it finds their answers stored.
ENGINES = ["spark", "sail", "datafusion", "polars", "chdb", "postgres", "sqlite", "duckdb"]
REPEATING = {"tpch_dataframe", "terasort_dataframe"}
LEAST_DISTINCT_QUERIES = 401
PAGE = ROOT / "docs/benchmarks.md"
TABLE = re.compile(r"(?<=<!-- bench/coverage.py -->\n).*?(?=<!-- end -->)", re.DOTALL)


def verified(folder: Path, suite: str, engine: str) -> int:
    flags = ["--warmup", "0", "--repeat", "1", "--collect", "none"]
    flags += ["--timeout", "10m" if engine == "spark" else "15s"]
    report = lakemark(
        folder, "run", suite, "-e", engine, *flags, own_cache=False, statuses=(0, 1, 2, 4, 5)
    )
    if "error" in report:
        print(f"{suite} on {engine}: {report['error']}", flush=True)
        return 0
    count = 0
    for one in report["runs"][0]["queries"]:
        if one["status"] == "ok" and one["verified_by"] not in ("self", "none"):
            count += 1
        else:
            reason = " ".join((one["error_message"] or "unverified").split())[:200]
            print(f"{suite} {one['query']} on {engine}: {one['status']}: {reason}", flush=True)
    return count


def listed_cells() -> dict[tuple[str, str], str]:
    lines = TABLE.findall(PAGE.read_text())[0].splitlines()
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines if "`" in line]
    return {(row[0], engine): cell for row in rows for engine, cell in zip(ENGINES, row[2:])}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", nargs="+")
    parser.add_argument("--engine", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    cells = listed_cells()
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-") as name:
        folder = Path(name)
        suites = [one for one in lakemark(folder, "benchmarks") if one["name"] != "clickbench"]
        for engines in (ENGINES[:-1], ENGINES[-1:]):
            chosen = [
                (one["name"], engine)
                for engine in engines
                for one in suites
                if engine in {*one["engines"]} & {*options.engine}
                and one["name"] in (options.suite or [one["name"]])
            ]
            with ThreadPoolExecutor(options.jobs) as pool:
                cells.update(
                    zip(chosen, pool.map(lambda cell: str(verified(folder, *cell)), chosen))
                )

    rows, distinct = [["Benchmark", "Queries", *ENGINES], ["---"] * (len(ENGINES) + 2)], 0
    for one in suites:
        counts = [cells.get((one["name"], engine), "") for engine in ENGINES]
        distinct += 0 if one["name"] in REPEATING else max(int(count or 0) for count in counts)
        rows.append([f"`{one['name']}`", str(one["queries"]), *counts])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    table += (
        f"\nThe best of each row, without the two DataFrame forms, come to {distinct} queries.\n"
    )
    PAGE.write_text(TABLE.sub(table, PAGE.read_text()))
    print(table)
    return 0 if distinct >= LEAST_DISTINCT_QUERIES else 1


if __name__ == "__main__":
    sys.exit(main())
