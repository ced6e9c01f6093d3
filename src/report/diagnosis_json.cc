#include "base/json_values.h"
#include "base/strings.h"
#include "report/diagnosis_report.h"
#include "report/history_report.h"
#include "report/json_parts.h"

namespace lakemark {
namespace {

Json PassJson(const PassRate& rate) {
  return {{"queries", rate.queries}, {"ok", rate.ok}, {"verified", rate.verified}};
}

Json FailureJson(const QueryFailure& failure) {
  return {{"query", failure.query},       {"status", failure.status},
          {"code", failure.code},         {"message", OrNull(failure.message)},
          {"step", OrNull(failure.step)}, {"new", failure.is_new}};
}

Json SlowdownJson(const Slowdown& slowdown) {
  const auto both = [&](std::optional<double> Profile::* figure) {
    return Json{{"before", OrNull(slowdown.before.*figure)},
                {"after", OrNull(slowdown.after.*figure)}};
  };
  const auto& part = slowdown.part;
  Json json = WithContrast({{"query", slowdown.query},
                            {"usual_seconds", slowdown.usual_seconds},
                            {"seconds", slowdown.seconds},
                            {"seconds_lost", slowdown.seconds_lost()}},
                           slowdown.contrast);
  json.update({{"step", part ? OrNull(ParseInteger(part->step)) : Json()},
               {"phase", part ? Json(part->phase) : Json()},
               {"span", part ? OrNull(part->span) : Json()},
               {"lasting", slowdown.lasting},
               {"codes", slowdown.codes},
               {"explanation", Explanation(slowdown)},
               {"spill_bytes", both(&Profile::spill_bytes)},
               {"cpu_seconds", both(&Profile::cpu_seconds)},
               {"peak_memory_bytes", both(&Profile::peak_memory_bytes)}});
  return json;
}

Json OutlierJson(const Outlier& outlier) {
  return {{"query", outlier.query},
          {"iteration", outlier.iteration},
          {"seconds", outlier.seconds},
          {"median_seconds", outlier.median_seconds}};
}

Json RecommendationJson(const Recommendation& recommendation) {
  return {{"code", recommendation.code},
          {"queries", recommendation.queries},
          {"action", Trim(recommendation.action)}};
}

}  // namespace

Json JsonReport(const Diagnosis& diagnosis) {
  const auto& yardstick = diagnosis.yardstick;
  Json json = RunJson(diagnosis.run);
  json.update({{"conclusion", Conclusion(diagnosis)},
               {"against", yardstick ? RunJson(yardstick->run) : Json()},
               {"equal_conditions", yardstick ? Json(!diagnosis.unequal()) : Json()},
               {"passes", PassJson(diagnosis.passes)},
               {"passes_before", yardstick ? PassJson(diagnosis.passes_before) : Json()},
               {"overall", WithContrast(Json::object(), diagnosis.comparison.overall)},
               {"failures", JsonArray(diagnosis.failures, FailureJson)},
               {"slowdowns", JsonArray(diagnosis.slowdowns, SlowdownJson)},
               {"outliers", JsonArray(diagnosis.outliers, OutlierJson)},
               {"changes", ChangesJson(diagnosis.changes)},
               {"regressions", JsonReport(HistoryFindings{diagnosis.events})},
               {"recommendations", JsonArray(diagnosis.recommendations, RecommendationJson)}});
  return json;
}

}  // namespace lakemark
