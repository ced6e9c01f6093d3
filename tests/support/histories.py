"""Puts made-up runs in a store, as the journals of a process that has ended."""

import json
import random

DAY = 86_400_000_000
FIRST_DAY = 20_089 * DAY  # 2025-01-01


class History:
    def __init__(self, lakemark, noise=0.01):
        self.lakemark = lakemark
        self.noise = noise
        self.draws = random.Random(1)
        self.ids = []
        (lakemark.store / "journal").mkdir(parents=True, exist_ok=True)
        (lakemark.store / "lakemark.json").write_text('{"format_version": 1}')

    def add(self, *sides, repeats=5, **shared):
        """Each side is a dict of `times` by query, or statuses in their place, and other facts."""
        name = f"day{len(self.ids):03}"
        rows = []
        for position, side in enumerate(sides, 1):
            rows += self.rows_of(name, position, repeats, **{**shared, **side})
        lines = [json.dumps({"table": table, "row": row}) + "\n" for table, row in rows]
        (self.lakemark.store / f"journal/{name}.jsonl").write_text("".join(lines))
        self.ids.append(name)
        return name

    def rows_of(self, name, position, repeats, times, cpus=2, cpu="one", data="d", **facts):
        run_id = f"{name}-{position}"
        texts, plans = facts.pop("texts", {}), facts.pop("plans", {})
        message = facts.pop("message", "it broke")
        engine = facts.pop("engine", "duckdb")
        yield "dim_compute", {"compute_id": f"c{cpus}", "cpus": cpus, "memory_bytes": 1 << 30}
        yield "dim_environment", {"environment_id": cpu, "cpu_model": cpu}
        yield "dim_dataset", {"dataset_id": data, "data_id": data}
        run = {
            "run_id": run_id,
            "experiment_id": name,
            "position": position,
            "status": "ok",
            "benchmark": "shop",
            "scale": 1,
            "format": "parquet",
            "schedule": "turns",
            "engine": engine,
            "engine_label": engine,
            "engine_version": "1.0",
            "compute_id": f"c{cpus}",
            "environment_id": cpu,
            "dataset_id": data,
            "started_at": FIRST_DAY + len(self.ids) * DAY,
            "repeats": repeats,
        }
        yield "fact_runs", run | facts
        for number, (query, time) in enumerate(times.items()):
            text = texts.get(query, "select")
            query_id = f"{number}-{len(text)}-{len(query)}"
            yield (
                "dim_query",
                {"query_id": query_id, "query": query, "source_id": text, "sql": text},
            )
            for iteration in range(1, repeats + 1):
                ids = {"execution_id": f"{run_id}-{number}-{iteration}", "run_id": run_id}
                row = ids | {
                    "query": query,
                    "query_id": query_id,
                    "iteration": iteration,
                    "stream": 0,
                }
                row.update(warmup=False, cold=False, judged=True, verified_by="expected")
                if isinstance(time, str):
                    yield "fact_queries", row | {"status": time, "error_message": message}
                    continue
                seconds = time * self.draws.lognormvariate(0, self.noise)
                yield "fact_queries", row | {"status": "ok", "spent_seconds": seconds}
                for step, share in (("1", 0.01), ("2", seconds - 0.01)):
                    yield "fact_steps", ids | {"step": step, "phase": "execute", "seconds": share}
                if iteration == 1:
                    plan = plans.get(query, "scan")
                    yield "ext_plans", ids | {"fingerprint": plan, "plan": plan}
