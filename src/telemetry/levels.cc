#include "telemetry/levels.h"

#include <fmt/format.h>

#include <cmath>

#include "base/strings.h"
#include "telemetry/query.h"

namespace lakemark {
namespace {

// It follows `Summarize`, which a test holds it to, but takes a million executions in its stride.
constexpr const char* kLevelsSql = R"(
WITH wanted AS (
  SELECT place - 1 AS place, run_id, anchor_id
  FROM (SELECT unnest(runs) AS run_id, unnest(anchors) AS anchor_id,
               generate_subscripts(runs, 1) AS place
        FROM (SELECT string_split({0}, chr(10)) AS runs, string_split({1}, chr(10)) AS anchors))
), judged AS NOT MATERIALIZED (
  SELECT * FROM fact_queries JOIN wanted USING (run_id)
  WHERE status <> 'cancelled' AND caveat IS DISTINCT FROM 'unjudged'
), levels AS (
  SELECT place, query, min(query_id) AS query_id, bool_and(status = 'ok') AS ok,
    bool_or(caveat IS NOT DISTINCT FROM 'suspected_result_cache') AS cached,
    coalesce(median(seconds) FILTER (NOT warmup AND NOT cold AND stream = 0),
             avg(seconds) FILTER (NOT warmup AND NOT cold)) AS seconds,
    min(seconds) FILTER (cold) AS cold_seconds
  FROM judged GROUP BY place, query
), anchored AS (
  SELECT place, q.query, median(q.seconds / a.seconds) AS ratio
  FROM judged q JOIN fact_queries a
    ON a.run_id = q.anchor_id AND a.query = q.query AND a.iteration = q.iteration
    AND a.stream = q.stream AND a.warmup = q.warmup AND a.cold = q.cold
  WHERE q.anchor_id <> '' AND NOT q.warmup AND a.sink IS NOT DISTINCT FROM q.sink
  GROUP BY place, q.query
  HAVING bool_and(a.status IN ('ok', 'cancelled'))
    AND NOT bool_or(a.caveat IS NOT DISTINCT FROM 'suspected_result_cache')
), plans AS (
  SELECT place, query, min(fingerprint) AS fingerprint
  FROM judged JOIN (FROM ext_plans UNION ALL BY NAME SELECT '' AS fingerprint WHERE false)
    USING (execution_id)
  GROUP BY place, query
)
SELECT place, query, ok, if(ok AND NOT cached, seconds, NULL), if(ok, cold_seconds, NULL),
  if(ok AND NOT cached, ratio, NULL), coalesce(source_id, ''), coalesce(fingerprint, '')
FROM levels LEFT JOIN anchored USING (place, query) LEFT JOIN plans USING (place, query)
  LEFT JOIN dim_query USING (query_id, query))";

std::optional<double> PositiveNumber(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr && *number > 0 && std::isfinite(*number) ? std::optional(*number)
                                                                    : std::nullopt;
}

}  // namespace

void ReadLevels(const Store& store, const std::vector<LevelsWanted>& wanted) {
  if (wanted.empty()) return;
  std::vector<std::string> run_ids, anchor_ids;
  for (const auto& [of, anchor_id] : wanted) {
    run_ids.push_back(of->run.run_id);
    anchor_ids.push_back(anchor_id);
  }
  StoreQuery query(store, {"fact_queries", "dim_query", "ext_plans"});
  RowReader rows = query.Rows(
      fmt::format(kLevelsSql, QuoteText(Join(run_ids, "\n")), QuoteText(Join(anchor_ids, "\n"))));
  while (rows.Next()) {
    const auto row = rows.row();
    wanted.at(std::get<std::int64_t>(row[0]))
        .of->levels.push_back({ToText(row[1]), std::get<bool>(row[2]), PositiveNumber(row[3]),
                               PositiveNumber(row[4]), PositiveNumber(row[5]), ToText(row[6]),
                               ToText(row[7])});
  }
}

}  // namespace lakemark
