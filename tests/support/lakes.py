"""A user's tables, written by the formats' own libraries, and the commands of the guides."""

import re
import subprocess
import textwrap

from installations import installed

PRELUDE = """
import datetime, decimal, os, pathlib
import pyarrow as pa, pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake
from pyiceberg.catalog.sql import SqlCatalog

def catalog(place=None, **more):
    place = place or f"file://{os.getcwd()}/ice"
    return SqlCatalog("c", uri="sqlite:///catalog.db", warehouse=place, **more)
"""


def write_lake(lakemark, script):
    """Returns what the script prints."""
    program = PRELUDE + textwrap.dedent(script) + "\nos._exit(0)"
    done = subprocess.run(
        [installed("dbt") / "bin/python", "-u", "-c", program],
        cwd=lakemark.folder,
        env={**lakemark.environment, "AWS_ALLOW_HTTP": "true"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def existing(name, **keys):
    return {"kind": "existing", "name": name, **keys}


def guide(lakemark, page, heading=""):
    """The first commands under the heading, as functions that run them and give their output."""
    text = (lakemark.root / "docs/guides" / page).read_text()
    lines = re.search(f"# {heading}.*?```sh\n(.*?)```", text, re.DOTALL)[1].splitlines()

    def runner(line):
        def run(status=0):
            path = f"{lakemark.binary.parent}:{lakemark.environment['PATH']}"
            done = subprocess.run(
                ["bash", "-c", line],
                cwd=lakemark.folder,
                env={**lakemark.environment, "PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == status, done.stdout + done.stderr
            return done.stdout

        return run

    return [runner(line) for line in lines]
