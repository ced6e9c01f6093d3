"""The worked example of docs/extending.md."""


def test_the_example_is_the_manuals_and_runs(lakemark):
    folder = lakemark.root / "examples/daft"
    manual = (lakemark.root / "docs/extending.md").read_text()
    assert all(file.read_text() in manual for file in folder.glob("*.*"))
    result = lakemark.run("tpch", str(folder), status=5)
    assert "could not" not in result.out
    assert lakemark.executions("verified_by", "status = 'ok'") == [("expected",)] * 15
    assert lakemark.executions("query", "status = 'wrong_answer'") == [("q6",)]
