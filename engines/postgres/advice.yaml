out_of_memory:
  advice: Lower work_mem or max_parallel_workers_per_gather, since each sort and hash of each worker may take that much; or give more --memory.
spilled:
  advice: Sorts or hashes passed work_mem and went to temporary files. Raise it, as in -e postgres,work_mem=256MB.
plan_changed:
  advice: PostgreSQL chose another plan. See both in `lakemark report`; check the indexes, the enable_ settings and random_page_cost.
slow_planning:
  advice: Try -e postgres,jit=off, or a lower join_collapse_limit.
# By SQLSTATE, which an error amid the rows lacks.
disk_full: {match: ["53100"]}
access_denied: {match: ["42501", "28P01"]}
division_by_zero: {match: ["22012"]}
overflow: {match: ["22003"]}
constraint_violation: {match: ["23502", "23503", "23505", "23514"]}
unknown_function: {match: ["42883"]}
unknown_name: {match: ["42P01", "42703"]}
bad_value: {match: ["22P02", "22007", "22008", invalid input syntax]}
type_mismatch: {match: ["42804", "42846"]}
syntax_error: {match: ["42601"]}
