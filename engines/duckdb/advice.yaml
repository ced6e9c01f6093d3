out_of_memory:
  advice: Give more --memory, or fewer --cpus, since each thread needs memory of its own. For large writes, add ,preserve_insertion_order=false.
spilled:
  advice: DuckDB went to its temporary files. Give more --memory, or fewer --cpus; --collect profile shows the operator.
plan_changed:
  advice: DuckDB chose another plan. See both in `lakemark report`; check disabled_optimizers, and use --collect profile to find the operator.
unknown_function: {match: [Function with name, No function matches]}
unknown_name: {match: [Table with name, Referenced column, Referenced table, does not have a column]}
overflow: {match: [Out of Range Error]}
bad_value: {match: [Conversion Error]}
type_mismatch: {match: [Cannot compare values, Cannot mix values]}
syntax_error: {match: [Parser Error]}
