out_of_memory:
  advice: Let it spill with ,max_bytes_before_external_group_by=N and ,join_algorithm=grace_hash, or give more --memory.
division_by_zero: {match: [ILLEGAL_DIVISION]}
overflow: {match: [DECIMAL_OVERFLOW]}
unknown_function: {match: [UNKNOWN_FUNCTION]}
unknown_name: {match: [UNKNOWN_TABLE, UNKNOWN_IDENTIFIER]}
bad_value: {match: [CANNOT_PARSE]}
type_mismatch: {match: [ILLEGAL_TYPE_OF_ARGUMENT, NO_COMMON_TYPE, TYPE_MISMATCH]}
syntax_error: {match: [SYNTAX_ERROR]}
