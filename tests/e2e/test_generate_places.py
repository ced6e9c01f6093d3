"""`generate` into a bucket, and as Delta and Iceberg tables."""

import io
import json
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.long

TPCH = ["generate", "tpch", "--scale", 0.01]
LINES = 60175
READ_TABLE = """
import json, sys
if sys.argv[1] == "delta":
    from deltalake import DeltaTable
    rows = DeltaTable(sys.argv[2]).to_pyarrow_table()
else:
    from pyiceberg.table import StaticTable
    rows = StaticTable.from_metadata(sys.argv[2], json.loads(sys.argv[3])).scan().to_arrow()
import os, pyarrow.compute
print(len(rows), pyarrow.compute.sum(rows["l_extendedprice"]), flush=True)
os._exit(0)
"""


@pytest.fixture
def uploader(lakemark, bucket):
    lakemark.environment |= bucket.environment
    return lakemark


def test_parts_from_several_machines_make_one_dataset(uploader, bucket):
    def part(number):
        return [*TPCH, "--parts", 3, "--part", number, "-o", bucket.url]

    for process in [uploader.start(*part(number)) for number in (1, 3)]:
        _, said = process.communicate()
        assert process.returncode == 0, said
    bucket.down_at = b"/orders.2.parquet"
    assert "cannot write" in uploader(*part(2), status=1).err
    bucket.come_back()
    assert "has 2 of 3 parts" in uploader(*part(1)).err
    assert "has 3 of 3 parts" in uploader(*part(2)).err

    whole = uploader.json(*TPCH, "-o", "whole")["files"]
    for file in whole:
        names = [name for name in bucket.names() if name.startswith(file["table"] + "/")]
        parts = [pq.read_table(io.BytesIO(bucket.read(name))) for name in names]
        assert pa.concat_tables(parts).equals(pq.read_table(uploader.folder / file["path"]))

    def sent_again():
        bucket.sent.clear()
        said = uploader(*TPCH, "--parts", 3, "-o", bucket.url).err
        return [name for name in bucket.sent if not name.startswith("manifest")], said

    assert sent_again() == ([], "")
    name = "orders/orders.3.parquet"
    good = bucket.read(name)
    bucket.write(name, good[:100] + b"?" + good[101:])
    sent, said = sent_again()
    assert sent == [name] and f"{name} was altered" in said and bucket.read(name) == good


def test_other_data_in_the_bucket_is_left_alone(uploader, bucket):
    bucket.write("mine/orders/2024.csv", b"1")
    said = uploader(*TPCH, "-o", f"{bucket.url}/mine", status=2).err
    assert "orders/2024.csv: this file is in the way" in said
    uploader(*TPCH, "--format", "csv", "-o", bucket.url)
    before = bucket.names()
    assert "is for format csv, not parquet" in uploader(*TPCH, "-o", bucket.url, status=2).err
    assert bucket.names() == before


@pytest.mark.parametrize("table_format", ["delta", "iceberg"])
def test_table_formats_are_read_by_their_own_libraries(uploader, bucket, table_format):
    installed = next(uploader.cache.glob("engines/*/lib/*/site-packages/pyiceberg")).parents[3]
    settings = bucket.environment | {
        "AWS_ALLOW_HTTP": "true",
        "HOME": str(uploader.folder),
    }

    def read(location):
        command = [installed / "bin/python", "-c", READ_TABLE, table_format, location]
        command.append(json.dumps(bucket.iceberg_properties))
        return subprocess.check_output(command, env=settings, text=True).split()

    folder = uploader.folder / "my données"
    uploader(*TPCH, "-o", folder)
    total = pc.sum(pq.read_table(folder / "lineitem.parquet")["l_extendedprice"])
    chosen = [*TPCH, "--format", table_format, "--parts", 2]
    assert "leave out --part" in uploader(*chosen, "--part", 1, "-o", folder, status=2).err
    for place in (folder, bucket.url):
        files = uploader.json(*chosen, "-o", place)["files"]
        assert sum(file["rows"] for file in files if file["table"] == "lineitem") == LINES
        assert read(f"{place}/lineitem") == [str(LINES), str(total)]
        assert uploader(*chosen, "-o", place).err == ""
    assert not (folder / "lineitem.parquet").exists()

    if table_format == "delta":
        log = Path(folder, "lineitem/_delta_log", f"{0:020}.json").read_text().splitlines()
        assert {"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}} in map(json.loads, log)
    else:
        metadata = json.loads(bucket.read("lineitem/metadata/v1.metadata.json"))
        assert (metadata["format-version"], metadata["location"]) == (2, f"{bucket.url}/lineitem")
