out_of_memory:
  advice: Raise query.max-memory-per-node on the server, or add ,spill_enabled=true if the server has a spill path.
plan_changed:
  advice: Trino chose another plan. See both in `lakemark report`; check the tables' statistics and join_distribution_type.
access_denied: {match: [PERMISSION_DENIED]}
division_by_zero: {match: [DIVISION_BY_ZERO]}
overflow: {match: [NUMERIC_VALUE_OUT_OF_RANGE]}
unknown_function: {match: [FUNCTION_NOT_FOUND]}
unknown_name: {match: [TABLE_NOT_FOUND, COLUMN_NOT_FOUND]}
bad_value: {match: [INVALID_CAST_ARGUMENT]}
type_mismatch: {match: [TYPE_MISMATCH]}
syntax_error: {match: [SYNTAX_ERROR]}
