# What every engine.yaml starts from. docs/extending.md describes the keys.
types:
  boolean: BOOLEAN
  smallint: SMALLINT
  integer: INTEGER
  bigint: BIGINT
  float: REAL
  double: DOUBLE PRECISION
  decimal: DECIMAL({{ precision }},{{ scale }})
  text: VARCHAR
  date: DATE
  time: TIME
  timestamp: TIMESTAMP
  timestamptz: TIMESTAMP WITH TIME ZONE
  binary: BLOB
  nested: {name: VARCHAR, holds: text}

sql:
  version: SELECT version()
  create_table: >-
    CREATE TABLE {{ table }} (
    {%- for column in columns %}{{ column.name }} {{ column.type }}{% if not loop.is_last %}, {% endif %}{% endfor -%}
    {% if primary_key != "" %}, PRIMARY KEY ({{ primary_key }}){% endif %})
  create_index: CREATE INDEX {{ index }} ON {{ table }} ({{ key }})
  create_view: CREATE VIEW {{ table }} AS {{ query }}
  copy_table: CREATE TABLE {{ table }} AS {{ query }}
  drop_table: DROP TABLE IF EXISTS {{ table }}
  drop_view: DROP VIEW IF EXISTS {{ table }}
  read_table: SELECT * FROM {{ table }}
  count_rows: SELECT count(*) FROM {{ table }}
  recover: ROLLBACK
