#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/strings.h"
#include "codegen/query_plan.h"
#include "harness/draft.h"
#include "harness/gates.h"

namespace lakemark {
namespace {

// An author may word a query otherwise, but not much more lightly.
constexpr double kLeastShareOfAnOperator = 0.75;

std::map<std::string, std::int64_t> GeneratedRows(const BenchmarkDefinition& definition) {
  std::map<std::string, std::int64_t> rows;
  for (const auto* dataset : definition.resources<DatasetResource>()) {
    for (const auto& table : dataset->tables) rows[PhysicalTableName(table.name)] = table.rows;
  }
  return rows;
}

class Review {
 public:
  Review(const BuildContract& contract, const Candidate& candidate, std::size_t pattern)
      : contract_(contract),
        candidate_(candidate),
        place_(pattern),
        pattern_(contract.request.patterns[pattern]),
        query_(*candidate.Find(0, pattern_.name)->source) {}

  std::vector<Finding> Run() && {
    CheckData();
    CheckVerification();
    for (std::size_t side = 0; side < contract_.sides.size(); ++side) {
      const CompiledQuery& compiled = *candidate_.Find(side, pattern_.name);
      if (compiled.refusal) continue;
      engine_ = compiled.overrides.empty() ? "" : contract_.sides[side].label;
      CheckWork(side, compiled);
      CheckTexts(side);
    }
    return std::move(findings_);
  }

 private:
  void Keep(Finding finding) {
    if (std::ranges::count(findings_, finding) == 0) findings_.push_back(std::move(finding));
  }

  void Add(const char* code, const std::string& message, const std::string& fix,
           const Location& where = {}) {
    Keep({code, pattern_.name, engine_, message, fix, candidate_.Relative(where)});
  }

  // Only benchmark.yaml can mend these, so they are no one query's.
  void AddOfDefinition(const char* code, const std::string& message, const std::string& fix) {
    Keep({code, "", "", message, fix, {"benchmark.yaml"}});
  }

  void CheckData() {
    const BenchmarkDefinition& definition = candidate_.definition;
    if (!definition.resources<TableResource>().empty() ||
        !definition.resources<ExistingResource>().empty() ||
        !definition.resources<FilesResource>().empty())
      AddOfDefinition(
          "own_data", "a table comes from files",
          "Make every table `kind: generated`, so that it is synthetic and follows the scale.");
    const auto built = GeneratedRows(definition);
    for (const auto& [table, rows] : GeneratedRows(contract_.draft)) {
      if (!built.contains(table) || built.at(table) == rows) continue;
      AddOfDefinition("wrong_size",
                      fmt::format("{} has {} in the full run, not {}", table,
                                  Count(built.at(table), "row"), rows),
                      "Put its `rows` and `min_rows` back.");
    }
  }

  void CheckVerification() {
    const Query& draft = contract_.draft.query_groups[place_].queries[0];
    const auto rule_of = [](const Query& query) {
      return query.sorted ? query.sorted->table + " " + Join(query.sorted->by, " ") : "";
    };
    const auto& [ignore, tolerance, decimal_places, rows_only] = query_.relaxations;
    if (!ignore.empty() || !tolerance.empty() || decimal_places || rows_only || query_.expect ||
        query_.answer || query_.check || query_.answer_check || query_.writes != draft.writes ||
        rule_of(query_) != rule_of(draft)) {
      AddOfDefinition("loosened_check",
                      fmt::format("the answer of {} is not checked as in the draft", pattern_.name),
                      "Remove `expect`, `writes` and what was added under `verify`, and mend the "
                      "query itself.");
    }
  }

  void CheckWork(std::size_t side, const CompiledQuery& compiled) {
    for (const auto& other : contract_.request.patterns) {
      for (const auto& table : candidate_.Find(side, other.name)->writes) {
        if (other.name != pattern_.name && compiled.reads.contains(table))
          Add("cached_work", fmt::format("it reads {}, which {} writes", table, other.name),
              "Do all the work within the query.");
      }
    }
    const auto& counted = candidate_.counted[side][place_];
    if (!counted)
      return Add("opaque_query", "its operators cannot be counted",
                 "Write it in SQL, or give it `verify.same_as`.");
    if (!counted->tables.contains(pattern_.table))
      Add("wrong_table", "it does not read " + pattern_.table,
          "Read the table that the request names.");
    for (std::size_t at = 0; at < kOperatorNames.size(); ++at) {
      if (counted->operators[at] >= kLeastShareOfAnOperator * pattern_.operators[at]) continue;
      return Add("skipped_work",
                 fmt::format("it has {}, and the request asks for {}", InWords(counted->operators),
                             InWords(pattern_.operators)),
                 "Put the missing operators back, so that each bears on the answer.");
    }
  }

  void CheckTexts(std::size_t side) {
    const auto check_sql = [&](const Sql& sql) {
      CheckText(SourceFor(sql, candidate_.definition.dialect, candidate_.targets[side]).sql, false,
                side);
    };
    const auto check_python = [&](const Call& call) {
      for (const auto& [name, text] : PythonFilesAround(call.file))
        CheckText({{call.file.parent_path() / name, 1}, text}, true, side);
    };
    const CompiledQuery& compiled = *candidate_.Find(side, pattern_.name);
    for (const auto& step : query_.steps) {
      if (step.sql) check_sql(*step.sql);
    }
    for (const auto& step : compiled.steps) {
      if (step.call) check_python(*step.call);
    }
    for (const auto* view : candidate_.definition.resources<ViewResource>()) check_sql(view->sql);
    for (const auto& udf : candidate_.workloads[side].udfs) {
      if (compiled.functions.contains(udf.source->name)) check_python(udf.call);
    }
  }

  void CheckText(const SqlText& code, bool python, std::size_t side) {
    const std::string file = candidate_.Relative(code.where).file;
    const bool own = file.starts_with(QueryFolder(pattern_.name));
    // An edit there would not void this gate.
    if (!candidate_.files.contains(file) || !IsSourceFile(file) ||
        (file.starts_with("queries/") && !own))
      return AddOfDefinition("outside_file", fmt::format("{} uses {}", pattern_.name, file),
                             fmt::format("Move it to {}.", QueryFolder(pattern_.name)));
    for (auto& finding : CheckCode(code, python, contract_.sides[side].engine)) {
      finding.query = own ? pattern_.name : "";
      finding.where.file = file;
      Keep(std::move(finding));
    }
  }

  const BuildContract& contract_;
  const Candidate& candidate_;
  std::size_t place_;
  const RequestedPattern& pattern_;
  const Query& query_;
  std::string engine_;  // Whose own text is being read, if it has one.
  std::vector<Finding> findings_;
};

// The largest difference between two mixes, in percentage points, and whose it is.
std::pair<double, std::size_t> WidestGap(const OperatorMix& one, const OperatorMix& other) {
  std::pair<double, std::size_t> widest;
  for (std::size_t at = 0; at < one.size(); ++at)
    widest = std::max(widest, {100 * std::abs(one[at] - other[at]), at});
  return widest;
}

}  // namespace

GateResult ReviewGate(const BuildContract& contract, const Candidate& candidate,
                      std::size_t pattern) {
  return {Review(contract, candidate, pattern).Run()};
}

GateResult FidelityGate(const BuildContract& contract, const Candidate& candidate) {
  const auto& wanted = contract.request.patterns;
  const OperatorMix asked = MixOf(wanted);
  GateResult result;
  double widest = 0;
  for (std::size_t side = 0; side < contract.sides.size(); ++side) {
    auto built = wanted;
    for (std::size_t at = 0; at < built.size(); ++at)
      built[at].operators = candidate.counted[side][at].value_or(CountedQuery{}).operators;
    const auto [points, kind] = WidestGap(asked, MixOf(built));
    widest = std::max(widest, points);
    if (points <= contract.request.success.fidelity_points + 1e-9 || !result.findings.empty())
      continue;
    const auto stray = [&](std::size_t at) {
      double sum = 0;
      for (std::size_t each = 0; each < asked.size(); ++each)
        sum += std::abs(built[at].operators[each] - wanted[at].operators[each]);
      return sum * wanted[at].weight;
    };
    std::size_t worst = 0;
    for (std::size_t at = 0; at < built.size(); ++at) worst = stray(at) > stray(worst) ? at : worst;
    result.findings.push_back({"low_fidelity", wanted[worst].name, "",
                               fmt::format("{} are {:.0f}% of the operators, and {:.0f}% in the "
                                           "request; this query strays the most, with {}",
                                           kOperatorNames[kind], 100 * MixOf(built)[kind],
                                           100 * asked[kind], InWords(built[worst].operators)),
                               fmt::format("Give it {}.", InWords(wanted[worst].operators))});
  }
  result.notes.push_back(
      fmt::format("the mix of operators is within {:.1f} points of the request's", widest));
  return result;
}

}  // namespace lakemark
