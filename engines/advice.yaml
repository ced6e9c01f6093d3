# Every code that `lakemark analyze` gives, and what to do about it. An engine's own advice.yaml
# adds its words for them, and may replace the advice. docs/guides/regression.md describes the keys.

# A failure that is not a plain error has its status for a code.
wrong_answer:
  advice: Read the first difference in the message. If the query was translated, compare its SQL on both engines in `lakemark report`; if that is right, the engine has a bug.
disputed:
  advice: The engines disagree and none can be trusted more. Give the query an `expect` file, or name the right engine with --reference.
out_of_memory:
  advice: Give more --memory or a smaller --scale, or let the engine spill to disk.
timeout:
  advice: Give a longer --timeout, or look at the plan for a missing join condition or index.
crashed:
  advice: Run the query alone with --queries. If it crashes again, send the output of `lakemark compile` to the engine's makers.
unsupported:
  advice: Rewrite the query, or give this engine a file of its own beside it, named like q1.ENGINE.sql.
not_run:
  advice: An earlier failure kept it from running. Mend that first; if the run was cut short, use `lakemark run --resume`.
cancelled:
  advice: The run was interrupted. Finish it with `lakemark run --resume`.
missing:
  advice: The earlier run had these queries, and this one does not. Check --queries and the definition.

# An error gets the code of the first text here that is its error_code, or is in its message.
disk_full:
  match: [no space left on device, disk quota exceeded, disk is full]
  advice: Free some room where LAKEMARK_CACHE is, or point it at a larger disk.
access_denied:
  match: [permission denied, access denied, not authorized, authentication failed]
  advice: Check the engine's credentials, and its rights on the data.
connection_lost:
  match: [connection refused, connection reset, broken pipe, the engine was lost]
  advice: Check that the server is up with `lakemark doctor`, then use `lakemark run --resume`.
division_by_zero:
  match: [division by zero, divide by zero]
  advice: Guard the divisor with NULLIF(x, 0). Engines differ in whether this is an error.
overflow:
  match: [overflow, out of range]
  advice: Cast to a wider type before the arithmetic.
constraint_violation:
  match: [constraint]
  advice: The query writes rows that break a key or a NOT NULL. Check the declared keys against what it writes.
unknown_function:
  advice: This engine lacks the function, or has none for these types. Check `dialect`, or give the engine a file of its own, named like q1.ENGINE.sql.
unknown_name:
  advice: A table or column is not there. `lakemark check` gives its file and line.
bad_value:
  advice: A value does not fit the type that it is cast to. Declare the column's type under `columns`, or clean the data.
type_mismatch:
  advice: Add a cast, since engines differ in which types they mix.
syntax_error:
  match: [syntax error, cannot parse]
  advice: Check that `dialect` names what the SQL is written in. `lakemark check` gives the file and line.
engine_error:
  advice: Read the engine's message. `lakemark compile` writes a script that shows it without lakemark.

# Slowdowns.
query_changed:
  advice: The query is not the one that was measured before, so this is no regression of the engine. Undo the change, or take this run as the new baseline.
data_changed:
  advice: The data is not what it was, so the times do not compare. Run the earlier data again, or take this run as the new baseline.
compute_changed:
  advice: The engine had other CPUs or memory. Pin them with --cpus and --memory, and run again.
spilled:
  advice: The query no longer fits in memory, and goes to disk. Give more --memory, or undo what lowered it.
plan_changed:
  advice: The engine chose another plan. See both in `lakemark report`, and look for a change in statistics, settings or version.
version_changed:
  advice: Confirm it by running both versions in turns, with -e ENGINE@OLD -e ENGINE@NEW and these --queries.
setting_changed:
  advice: Confirm it by running the engine twice in turns, once with each value, and these --queries.
machine_changed:
  advice: The machine is another. Use --anchor to follow ratios, which survive that.
machine_busy:
  advice: Other programs took the engine's CPUs. Run again on a quiet machine.
slow_planning:
  advice: The time went into planning, not running. Look for more files, tables or optimizer rules than before.
unexplained:
  advice: Run it again. If it stays slow, the cause is not in what lakemark records; try --collect all, and look at the disk, the network and the build.
undecided:
  advice: These may be slower, but drift between runs could explain it. Run the old and the new in turns to decide.
earlier_shift:
  advice: "`lakemark regressions` lists the lasting shifts. Analyze the first run of each, and acknowledge those that you accept."
unverified:
  advice: Nothing shows that some answers are right. Add a second engine, or `expect` files.
