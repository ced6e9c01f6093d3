#include <fstream>
#include <nlohmann/json.hpp>

#include "api/named_runs.h"
#include "api/sweep.h"
#include "api/verdicts.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/json.h"
#include "base/strings.h"
#include "lakemark/connection.h"
#include "report/findings.h"
#include "report/listings.h"
#include "telemetry/external_tables.h"
#include "telemetry/query.h"
#include "telemetry/run_list.h"

namespace lakemark {
namespace {

void WriteRows(RowReader rows, bool json, std::ostream& out) {
  if (!json) return WriteTerminalRows(rows, out);
  // Through a file, so that a query that fails midway leaves no half of a JSON value.
  const ScratchFolder scratch;
  std::fstream spool(scratch.path() / "rows.json", std::ios::in | std::ios::out | std::ios::trunc);
  WriteJsonRows(rows, spool);
  if (!spool.seekg(0))
    throw Failure("{}: cannot write: {}", scratch.path().string(), LastSystemError());
  out << spool.rdbuf();
}

}  // namespace

std::string QueryStoreAsArrow(const std::string& sql, const Context& context) {
  BeginOperation(context);
  const ScratchFolder scratch;
  StoreQuery(OpenStore(context)).Write(sql, scratch.path() / "rows.arrows");
  return ReadBytes(scratch.path() / "rows.arrows");
}

Report ListRuns(const Context& context) {
  BeginOperation(context);
  const auto runs = ListRuns(OpenStore(context));
  return {TerminalRunList(runs), JsonRunList(runs)};
}

Report Show(const std::string& run, const Context& context) { return Show(run, {}, context); }

Report Show(const std::string& run, const VerdictOptions& verdict, const Context& context) {
  BeginOperation(context);
  const Criteria criteria = CriteriaOf(verdict);
  RunFinder finder(context);
  const Findings findings(finder.Find(run).WholeExperiment(), criteria);
  if (criteria.gate && findings.comparisons.empty())
    throw BadInput("--fail-on-regression: {} has one engine; use `lakemark compare`", run);
  WriteReportFiles(findings, verdict);
  Report report{TerminalReport(findings), "", findings.GateStatus()};
  Json json = JsonReport(findings);
  if (const auto sweep = SweepAround(findings.runs.front(), finder)) {
    report.text += "\n" + TerminalReport(*sweep);
    json["sweep"] = SweepJson(*sweep);
  }
  report.json = DumpJson(json, 2);
  return report;
}

Report StoreDdl(const DdlOptions& options, const Context& context) {
  BeginOperation(context);
  const auto statements = ExternalTablesDdl(OpenStore(context), options.dialect, options.schema);
  return {Join(statements, ";\n\n") + ";\n", DumpJson({{"statements", statements}}, 2)};
}

void QueryStore(const std::string& sql, bool json, std::ostream& out, const Context& context) {
  BeginOperation(context);
  if (Trim(sql).empty()) throw BadInput("the query is empty; try \"select * from timings\"");
  StoreQuery query(OpenStore(context));
  try {
    WriteRows(query.Rows(sql), json, out);
  } catch (const Error& error) {
    // When another of its threads fails, DuckDB now and then gives this in place of the cause.
    if (std::string_view(error.what()).find("INTERRUPT Error") == std::string_view::npos) throw;
    for (RowReader again = query.Rows(sql); again.Next();) ThrowIfInterrupted();
    throw;
  }
}

}  // namespace lakemark
