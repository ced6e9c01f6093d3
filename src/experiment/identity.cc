#include "experiment/identity.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "codegen/query_plan.h"

namespace lakemark {
namespace {

// A false match costs no more than the evidence of a stored answer.
constexpr const char* kUnrepeatable =
    "current_(date|time)|localtime|_timestamp *\\(\\)|sysdate|random|uuid|sample|'(now|today)'|"
    "\\b(now|today|age|rand|getdate|curdate) *\\(";

SourceId With(const SourceId& before, const std::string& text, const Arguments& arguments) {
  Hasher hasher;
  hasher.Field(before.hash).Field(text);
  for (const auto& [name, argument] : arguments) {
    hasher.Field(
        fmt::format("{} {} {}", name, static_cast<int>(argument.type), argument.values.size()));
    for (const auto& value : argument.values) hasher.Field(value);
  }
  return {hasher.Hex(), before.repeatable && !Matches(kUnrepeatable, text)};
}

SourceId With(const SourceId& before, const Sql& sql) {
  return With(before, sql.source.text, sql.arguments);
}

// What lies around each file, read once however many steps name it.
using KnownScripts = std::map<fs::path, SourceId>;

// With the files beside its own, since it may import them.
SourceId With(SourceId id, const Function& function, KnownScripts& scripts) {
  const auto [script, is_new] = scripts.try_emplace(function.file);
  SourceId& files = script->second;
  if (is_new) {
    for (const auto& [name, text] : PythonFilesAround(function.file))
      files = With(files, name + "\n" + text, {});
  }
  id = {Hasher().Field(id.hash).Field(files.hash).Hex(), id.repeatable && files.repeatable};
  return With(id, function.file.filename().string() + " " + function.name, function.arguments);
}

SourceId With(const SourceId& before, const std::string& word) {
  return {Hasher().Field(before.hash).Field(word).Hex(), before.repeatable};
}

SourceId With(SourceId id, const Query& query, KnownScripts& scripts) {
  for (const auto& step : query.steps) {
    if (step.sql) id = With(id, *step.sql);
    if (step.function) id = With(id, *step.function, scripts);
    if (!step.into.empty()) id = With(id, "into " + step.into);
  }
  if (query.same_as) id = With(With(id, "same as"), *query.same_as);
  if (query.answer) id = With(With(id, "answer"), *query.answer);
  for (const auto& table : query.writes) id = With(id, "writes " + table);
  return With(id, "end");
}

}  // namespace

std::map<std::string, SourceId> SourceIds(const BenchmarkDefinition& definition,
                                          const Workload& workload) {
  KnownScripts scripts;
  SourceId shared = With({definition.dialect}, definition.time_zone);
  for (const auto* view : definition.resources<ViewResource>())
    shared = With(With(shared, view->name), view->sql);
  for (const auto* udf : definition.resources<FunctionResource>()) {
    shared = With(With(shared, udf->name + " " + udf->returns.ToString()), udf->function, scripts);
    for (const auto& type : udf->arguments) shared = With(shared, type.ToString());
    for (const auto& [name, type] : udf->columns)
      shared = With(shared, name + " " + type.ToString());
    if (udf->grouped) shared = With(shared, "grouped");
  }
  for (const auto& package : definition.packages) shared = With(shared, package);
  std::map<std::string, SourceId> ids;
  for (const auto& group : workload.groups) {
    SourceId context = shared;
    for (const auto& query : group.queries) {
      const SourceId& id = ids[query.name()] = With(context, *query.source, scripts);
      if (query.changes_state) context = id;
    }
  }
  return ids;
}

std::vector<std::string> DescribeRelaxations(const CompiledQuery& compiled) {
  const Query& query = *compiled.source;
  const auto& [ignore, tolerance, decimal_places, rows_only] = query.relaxations;
  std::vector<std::string> words;
  if (rows_only) words.emplace_back("only rows are counted");
  if (!ignore.empty()) words.push_back("ignores " + Join(ignore, ", "));
  for (const auto& [column, allowed] : tolerance) {
    words.push_back(fmt::format("{} may be off by {}", column, PlainNumber(allowed)));
  }
  if (decimal_places) words.push_back(fmt::format("decimals agree to {} places", *decimal_places));
  if (query.answer) {
    const fs::path file = query.answer->source.where.file;
    words.push_back(fmt::format("{} stands for the answer", file.filename().string()));
  }
  if (const auto* last = compiled.answering_statement(); last && !last->shape_caveat.empty()) {
    words.push_back(last->shape_caveat);
  }
  return words;
}

}  // namespace lakemark
