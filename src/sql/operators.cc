#include "sql/operators.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "sql/python.h"

namespace lakemark {
namespace {

// Values make no difference to the count, but names do.
std::string WithAnyValues(const SqlSource& source) {
  std::string text = source.sql.text;
  for (const auto& match : FindAll(R"(\{\{\s*([a-z0-9_]+)\s*\}\})", source.sql.text)) {
    const auto given = source.arguments.find(match.groups[1]);
    const bool is_name =
        given != source.arguments.end() && given->second.type == ArgumentType::kName;
    text = ReplaceAll(text, match.groups[0], is_name ? Join(given->second.values, ", ") : "1");
  }
  return text;
}

Operator KindOf(const FunctionResource& udf) {
  if (udf.grouped) return kGroupedUdfs;
  return !udf.columns.empty() ? kTableUdfs : udf.vectorized ? kVectorizedUdfs : kScalarUdfs;
}

std::vector<const Sql*> TextsToCount(const Query& query) {
  if (query.same_as) return {&*query.same_as};
  std::vector<const Sql*> texts;
  for (const auto& step : query.steps) {
    if (step.function) return {};
    texts.push_back(&step.sql.value());
  }
  return texts;
}

// For each text, a list of each statement's counts or null. With `functions`, they include tables.
Json CountWith(const std::vector<DialectText>& texts, const Json& views, const Json& functions) {
  if (texts.empty()) return Json::array();
  Json request = {{"count", Json::array()}, {"views", views}, {"functions", functions}};
  for (const auto& [dialect, text] : texts)
    request["count"].push_back(Json::array({dialect, text}));
  const Json answer = Json::parse(AskPython({DumpJson(request)}).front());
  if (answer.contains("error")) throw BadInput("{}", answer["error"].get<std::string>());
  return answer.at("counts");
}

Operators ToOperators(const Json& counts) {
  Operators operators;
  std::ranges::transform(kOperatorNames, operators.begin(),
                         [&](const char* name) { return counts.value(name, 0); });
  return operators;
}

std::optional<CountedQuery> SumOf(const Query& query, const Json& texts) {
  constexpr std::string_view kOfATable = "scans of ";
  if (texts.empty()) return std::nullopt;
  CountedQuery sum;
  for (const Json& statements : texts) {
    for (const Json& counts : statements) {
      if (counts.is_null()) return std::nullopt;
      Add(ToOperators(counts), sum.operators);
      for (const auto& count : counts.items()) {
        if (count.key().starts_with(kOfATable))
          sum.tables.insert(count.key().substr(kOfATable.size()));
      }
    }
  }
  for (const auto& step : query.steps) sum.operators[kWrites] += step.into.empty() ? 0 : 1;
  return sum;
}

}  // namespace

void Add(const Operators& more, Operators& sum) {
  std::ranges::transform(sum, more, sum.begin(), std::plus{});
}

std::string InWords(const Operators& operators) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < operators.size(); ++at) {
    std::string noun = ReplaceAll(kOperatorNames[at], "_udf", " UDF");
    noun.pop_back();
    if (operators[at] > 0) parts.push_back(Count(operators[at], noun));
  }
  return parts.empty() ? "nothing" : Join(parts, ", ");
}

std::vector<CountedSql> CountOperators(const std::vector<DialectText>& texts) {
  std::vector<CountedSql> counted;
  for (const Json& statements : CountWith(texts, Json::array(), nullptr)) {
    CountedSql& one = counted.emplace_back();
    for (const Json& counts : statements)
      one.push_back(counts.is_null() ? std::nullopt : std::optional(ToOperators(counts)));
  }
  return counted;
}

std::vector<std::optional<CountedQuery>> OperatorsOf(
    const std::vector<const Query*>& queries, const BenchmarkDefinition& definition,
    const std::function<SqlSource(const Sql&)>& choose) {
  const auto text_of = [&](const Sql& sql) {
    const SqlSource source =
        choose ? choose(sql) : SqlSource{sql.source, definition.dialect, sql.arguments};
    return DialectText{source.dialect, WithAnyValues(source)};
  };
  Json views = Json::array(), functions = Json::object();
  for (const auto* view : definition.resources<ViewResource>()) {
    const auto [dialect, text] = text_of(view->sql);
    views.push_back({view->name, dialect, text});
  }
  for (const auto* udf : definition.resources<FunctionResource>())
    functions[udf->name] = kOperatorNames[KindOf(*udf)];
  std::vector<DialectText> texts;
  for (const Query* query : queries) {
    for (const Sql* sql : TextsToCount(*query)) texts.push_back(text_of(*sql));
  }
  const Json counted = CountWith(texts, views, functions);
  auto next = counted.begin();
  std::vector<std::optional<CountedQuery>> all;
  for (const Query* query : queries) {
    const auto first = std::exchange(next, next + std::ssize(TextsToCount(*query)));
    all.push_back(SumOf(*query, Json(first, next)));
  }
  return all;
}

}  // namespace lakemark
