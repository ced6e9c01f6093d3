# How `lakemark distill` screens patterns. The first rule whose conditions all hold decides.
# docs/guides/workload.md lists the measures. For rules of your own, edit a copy and pass --rules.
version: 1
most_patterns: 12
rules:
  - name: no_data
    when: {scans: {max: 0}}
    reject: it reads no table
  - name: trivial
    when: {work: {max: 0}}
    reject: it only scans
  - name: covered
    when: {covered: {min: 1}}
    reject: a built-in benchmark has about these counts of operators
  - name: windows
    when: {windows: {min: 1}}
    accept: it has window functions
    priority: 1
  - name: many_joins
    when: {joins: {min: 4}}
    accept: it has many joins
    priority: 1
  - name: new_udfs
    when: {new_udfs: {min: 1}}
    accept: no built-in benchmark combines these kinds of function with these operators
    priority: 1
  - name: negligible
    when: {time_share: {max: 0.01}}
    reject: it takes a hundredth of the time or less
  - name: frequent
    accept: it takes over a hundredth of the time
    priority: 2
