"""Measures the generators beside that of tpch, and the validation of a sort.

Each is a whole process that writes its raw files to memory-backed storage, in turns with the tpch
generator and with a plain write of as many bytes. The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import duckdb
from common import LAKEMARK, Process, lakemark, plain_write_seconds, timed_process

# Each scale gives about a gigabyte.
CASES = {
    "tpch": ("tbl", 1),
    "terasort": ("raw", 1),
    "tpcxbb": ("raw", 1),
    "tpcdi": ("raw", 10),
    "ssb": ("tbl", 1),
    "h2o": ("csv", 0.5),
}
LEAST_TERASORT_MEGABYTES_A_SECOND = 500
LEAST_SHARE_OF_TPCH = 0.5
MOST_MEGABYTES = 700


def generate(suite: str, file_format: str, scale: float, folder: Path) -> tuple[Process, int]:
    options = ["--scale", f"{scale:g}", "--format", file_format, "--output", str(folder)]
    process = timed_process([str(LAKEMARK), "generate", suite, *options])
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    shutil.rmtree(folder)
    return process, size


def generation_speeds(folder: Path, repeat: int) -> dict[str, float]:
    speeds: dict[str, list[tuple[float, float]]] = {suite: [] for suite in CASES}
    for _ in range(repeat):
        for suite, (file_format, scale) in CASES.items():
            process, size = generate(suite, file_format, scale, folder / suite)
            plain = plain_write_seconds(size, folder / "plain")
            speeds[suite].append((size / 1e6 / process.seconds, size / 1e6 / plain))
    medians = {suite: statistics.median(ours for ours, _ in speeds[suite]) for suite in CASES}
    for suite, speed in medians.items():
        plain = statistics.median(plain for _, plain in speeds[suite])
        print(
            f"{suite:<9}{speed:6.0f} MB/s, {speed / medians['tpch']:.2f} of tpch's"
            f" and {speed / plain:.2f} of a plain write's {plain:.0f} MB/s"
        )
    return medians


def validation_speed(folder: Path, repeat: int) -> float:
    """Of a sort of scale 1, in Hadoop's layout."""
    lakemark(folder, "generate", "terasort", "--scale", "1", "--output", str(folder / "input"))
    files = str(folder / "input/*.parquet")
    rows = duckdb.execute("SELECT sort_key || payload FROM read_parquet(?) ORDER BY 1", [files])
    output = folder / "sorted.dat"
    with output.open("wb") as file:
        while some := rows.fetchmany(100_000):
            file.write(b"".join(record for (record,) in some))
    command = [str(LAKEMARK), "validate", "terasort", str(output), "--scale", "1"]
    first, *later = (timed_process(command).seconds for _ in range(1 + repeat))
    megabytes = output.stat().st_size / 1e6
    speed = megabytes / statistics.median(later)
    print(f"validate {speed:6.0f} MB/s, and {megabytes / first:.0f} while it first makes the input")
    return speed


def most_memory(folder: Path) -> float:
    peaks = []
    for suite in [name for name in CASES if name != "tpch"]:
        for scale in (1, 10):
            for file_format in ("raw",) if suite == "tpcdi" else ("raw", "parquet"):
                peaks.append(generate(suite, file_format, scale, folder / suite)[0].peak_megabytes)
                print(f"{suite} at scale {scale} as {file_format}: {peaks[-1]:.0f} MB peak")
    return max(peaks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--storage", type=Path, default="/dev/shm", help="needs 3 GB")
    parser.add_argument("--disk", type=Path, help="for the memory figures; needs 20 GB")
    options = parser.parse_args()
    # First, since a child's peak starts from its parent's.
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-", dir=options.disk) as folder:
        megabytes = most_memory(Path(folder))
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-", dir=options.storage) as folder:
        os.environ["LAKEMARK_CACHE"] = f"{folder}/cache"
        speeds = generation_speeds(Path(folder), options.repeat)
        speeds["validate"] = validation_speed(Path(folder), options.repeat)
    least = {
        "terasort": LEAST_TERASORT_MEGABYTES_A_SECOND,
        "validate": LEAST_TERASORT_MEGABYTES_A_SECOND,
        **dict.fromkeys(("tpcxbb", "tpcdi", "ssb", "h2o"), LEAST_SHARE_OF_TPCH * speeds["tpch"]),
    }
    targets = {f"{name} at {goal:.0f} MB/s": speeds[name] >= goal for name, goal in least.items()}
    targets[f"under {MOST_MEGABYTES} MB of memory"] = megabytes < MOST_MEGABYTES
    missed = [target for target, met in targets.items() if not met]
    for target in missed:
        print(f"missed: {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
