"""Compares `lakemark generate tpch` with tpchgen-cli: speed, peak memory and file sizes.

The two take turns, as whole processes, and write to memory-backed storage. Run it after `make`, on
a quiet machine. The exit status is 1 if lakemark misses a target.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from common import LAKEMARK, Process, install_peer, plain_write_seconds, timed_process

PEER = "tpchgen-cli"
PEER_VERSION = "4.0.0"
LEAST_SPEEDUP = {"tbl": 3.0, "parquet": 1.5}
LEAST_SPEEDUP_BELOW_SCALE_ONE = 3.0
MOST_MEGABYTES = 700
MOST_SIZE_RATIO = 1.1


@dataclass
class Run(Process):
    file_megabytes: float
    checksums: dict[str, int]


def checksum(file: Path) -> int:
    value = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 22):
            value = zlib.crc32(block, value)
    return value


def measure(command: list[str], output: Path, file_format: str) -> Run:
    """Runs `command`, whose last word is the option that takes the folder."""
    process = timed_process([*command, str(output)])
    sizes = [file.stat().st_size for file in output.glob(f"*.{file_format}")]
    if len(sizes) != 8:
        sys.exit(f"{command[0]} wrote {len(sizes)} of 8 tables")
    checksums = {file.name: checksum(file) for file in output.glob("*.tbl")}
    shutil.rmtree(output)
    return Run(**vars(process), file_megabytes=sum(sizes) / 1e6, checksums=checksums)


def summarize(name: str, runs: list[Run]) -> Run:
    seconds = [run.seconds for run in runs]
    summary = Run(
        seconds=statistics.median(seconds),
        cpu_seconds=statistics.median(run.cpu_seconds for run in runs),
        peak_megabytes=max(run.peak_megabytes for run in runs),
        file_megabytes=runs[0].file_megabytes,
        checksums=runs[0].checksums,
    )
    print(
        f"  {name:<12}{summary.seconds:6.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
        f"{summary.cpu_seconds:8.2f} CPU s{summary.peak_megabytes:6.0f} MB peak"
        f"{summary.file_megabytes:9.1f} MB of files"
    )
    return summary


def compare(lakemark: Path, scale: float, file_format: str, repeat: int, folder: Path) -> list[str]:
    """Prints the figures of one case, and returns the targets that it missed."""
    our_options = ["--scale", f"{scale:g}", "--format", file_format, "--output"]
    peer_options = ["--scale-factor", f"{scale:g}", "--quiet", "--output-dir"]
    commands = {
        "lakemark": [str(lakemark), "generate", "tpch", *our_options],
        PEER: [str(install_peer(f"{PEER}=={PEER_VERSION}", PEER)), file_format, *peer_options],
    }
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for turn in range(repeat):
        for name in sorted(commands, reverse=turn % 2 == 1):
            runs[name].append(measure(commands[name], folder / name, file_format))

    case = f"{file_format} at scale {scale:g}"
    print(f"{case}, median of {repeat}")
    ours, theirs = (summarize(name, runs[name]) for name in commands)
    speedup = theirs.seconds / ours.seconds
    size_ratio = ours.file_megabytes / theirs.file_megabytes
    print(f"  lakemark is {speedup:.2f} times as fast, with files {size_ratio:.2f} times the size")
    if file_format == "tbl":
        plain = plain_write_seconds(int(ours.file_megabytes * 1e6), folder / "plain")
        print(f"  a plain write of as many bytes takes {plain:.2f} s", flush=True)

    least_speedup = LEAST_SPEEDUP[file_format] if scale >= 1 else LEAST_SPEEDUP_BELOW_SCALE_ONE
    targets = {
        f"at least {least_speedup} times as fast": speedup >= least_speedup,
        f"under {MOST_MEGABYTES} MB of memory": ours.peak_megabytes < MOST_MEGABYTES,
        f"files at most {MOST_SIZE_RATIO} times the size": size_ratio <= MOST_SIZE_RATIO,
        "the same tbl bytes": ours.checksums == theirs.checksums,
    }
    return [f"{case}: {target}" for target, met in targets.items() if not met]


def main() -> int:
    formats = list(LEAST_SPEEDUP)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, nargs="+", default=[0.01, 1])
    parser.add_argument("--format", choices=formats, nargs="+", default=formats)
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("--storage", type=Path, default="/dev/shm", help="needs 1.1 GB per scale")
    parser.add_argument("--lakemark", type=Path, default=LAKEMARK)
    options = parser.parse_args()
    if not options.lakemark.exists():
        parser.error(f"{options.lakemark} does not exist; run make")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")

    missed = []
    with tempfile.TemporaryDirectory(prefix="lakemark-bench-", dir=options.storage) as folder:
        for scale in options.scale:
            for name in options.format:
                missed += compare(options.lakemark, scale, name, options.repeat, Path(folder))
    for target in missed:
        print(f"missed: {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
