"""The schema for editors accepts our definitions and refuses broken ones."""

import json
import re
import textwrap
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((ROOT / "docs/benchmark.schema.json").read_text(encoding="utf-8"))
SHOP = ROOT / "examples/shop/benchmark.yaml"
DEFINITIONS = sorted(
    [*ROOT.glob("benchmarks/**/benchmark.yaml"), *ROOT.glob("examples/**/benchmark.yaml")]
)


class EditorLoader(yaml.SafeLoader):
    """Leaves dates as text, as an editor does."""


EditorLoader.add_constructor("tag:yaml.org,2002:timestamp", yaml.SafeLoader.construct_scalar)


def faults(text: str) -> list[str]:
    validator = jsonschema.Draft202012Validator(SCHEMA)
    return [error.message for error in validator.iter_errors(yaml.load(text, EditorLoader))]


def test_the_schema_is_valid() -> None:
    jsonschema.Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("file", DEFINITIONS, ids=lambda file: file.parent.name)
def test_accepts_our_definitions(file: Path) -> None:
    assert faults(file.read_text(encoding="utf-8")) == []


def test_accepts_the_definition_in_the_manual() -> None:
    manual = (ROOT / "docs/definition.md").read_text(encoding="utf-8")
    assert faults(re.findall(r"```yaml\n(name:.*?)```", manual, re.DOTALL)[0]) == []


def test_accepts_streams_and_refuses_broken_ones() -> None:
    manual = (ROOT / "docs/definition.md").read_text(encoding="utf-8")
    rules = (ROOT / "benchmarks/tpch/streams.yaml").read_text(encoding="utf-8")
    shop = SHOP.read_text(encoding="utf-8")
    for streams in (
        re.findall(r"```yaml\n(streams:.*?)```", manual, re.DOTALL)[0],
        "streams:\n" + textwrap.indent(rules, "  "),
    ):
        assert faults(shop + streams) == []
        assert faults(shop + streams.replace("by: month", "by: week")) != []


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("name: shop\n", "", "'name' is a required property"),
        ("dialect: postgres", "dialect: postgress", "'postgress' is not one of"),
        ("dialect: postgres", "scale: 0", "0 is not valid"),
        ("kind: view", "kind: veiw", "'veiw' is not one of"),
        ("path: data/orders.csv", "paht: data/orders.csv", "'paht' was unexpected"),
        ("indexes: [customer_id]", "indexes: [[]]", "[[]] is not valid"),
        ("serial: false", "serial: sometimes", "not of type 'boolean'"),
        ("limit: 3", "limit: {type: int, value: 3}", "'int' is not one of"),
        ("limit: 3", "limit: {scaled: divide}", "'value' is a required property"),
        ("check: queries/check_segments.sql", "tolerance: {spent: -1}", "less than the minimum"),
        ("sql_file: queries/create_segments.sql", "function: f", "'file' is a dependency"),
        ("sql_file: queries/create_segments.sql", "{sql: a, sql_file: b}", "should not be valid"),
    ],
)
def test_refuses_a_broken_definition(right: str, wrong: str, message: str) -> None:
    text = SHOP.read_text(encoding="utf-8")
    assert message in "\n".join(faults(text.replace(right, wrong)))
