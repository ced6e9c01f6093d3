#include "verify/judge.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "verify/comparer/mismatch.h"
#include "verify/stored_answers.h"
#include "verify/vote.h"

namespace lakemark {
namespace {

using Kind = Verdict::Kind;

// A query that is random would otherwise cost a file for each execution, and a comparison for
// each pair of them.
constexpr std::size_t kMostVersionsPerSide = 4;

std::optional<std::string> TakeViolation(const fs::path& file) {
  std::optional<std::string> violation;
  if (RowReader reader(OpenBatches(file)); reader.Next()) {
    const std::string first = comparer::DescribeRow(reader.row());
    std::int64_t rows = 1;
    for (; reader.Next(); ++rows) ThrowIfInterrupted();
    violation = fmt::format("the check found {}, starting with ({}) = {}", Count(rows, "violation"),
                            Join(reader.names(), ", "), first);
  }
  fs::remove(file);
  return violation;
}

std::optional<std::string> TakeViolations(const Answer& answer) {
  std::optional<std::string> first = answer.sort_fault;
  for (const auto& file : answer.violations) {
    auto violation = TakeViolation(file);
    if (!first) first = std::move(violation);
  }
  return first;
}

Version MakeVersion(const Respondent& from, std::vector<fs::path> files, bool owned) {
  Version version{.from = from, .owned = owned};
  for (fs::path& file : files) version.parts.push_back({std::move(file), from.label});
  return version;
}

Verdict Passed(Evidence evidence) { return {.evidence = evidence}; }

}  // namespace

struct Judge::State {
  struct Execution {
    std::string label;
    std::optional<int> version;  // Empty when it has nothing to compare.
    bool checked = false;
    std::optional<std::string> violation;

    auto operator<=>(const Execution&) const = default;
  };

  // Equal executions share a verdict, so that a repeat costs the same however many came before.
  struct Alike {
    std::vector<std::size_t> places;
    std::size_t told = 0;  // How many of them have been given `verdict`.
    Verdict verdict;
  };

  explicit State(Question asked)
      : question(std::move(asked)), versions(question.rules, question.part_names) {
    if (question.expected) {
      if (question.expected->label.empty()) question.expected->label = "expected";
      expected = versions.Add({.from = {question.expected->label}, .parts = {*question.expected}});
    } else if (!question.stored_folder.empty()) {
      shelf.emplace(question.stored_folder, question.stored_key, question.rules);
    }
  }

  bool Repeats(int known, int added) {
    if (versions[known].discarded) return false;
    if (std::ranges::equal(versions[known].parts, versions[added].parts, SameBytes,
                           &AnswerFile::path, &AnswerFile::path)) {
      return true;
    }
    // Of two answers within a tolerance of each other, only one may be that near the expected one.
    return versions.Agree(known, added) &&
           (!expected || versions.Agree(*expected, known) == versions.Agree(*expected, added));
  }

  // Gives the number of the side's version that the answer equals, which may be a new one.
  int File(Version version) {
    // Found only in a later comparison, a damaged file would cost the other side its verdicts too.
    for (const AnswerFile& part : version.parts) OpenBatches(part.path);
    std::vector<int>& own = sides[version.from.label];
    const int added = versions.Add(std::move(version));
    for (const int known : own) {
      if (!Repeats(known, added)) continue;
      versions.DropLast();
      return known;
    }
    own.push_back(added);
    if (own.size() <= kMostVersionsPerSide) {
      kept.push_back(added);
    } else {
      if (expected) versions.Agree(*expected, added);
      versions.Discard(added);
    }
    return added;
  }

  void HoldVote() {
    std::vector<int> voters = kept;
    std::erase_if(voters, [&](int version) { return versions[version].executions == 0; });
    standings = Vote(versions, voters);
  }

  bool WitnessCouldHelp() {
    if (!question.witness || expected || standings.empty()) return false;
    if (!question.must_agree &&
        std::ranges::all_of(std::views::keys(executions), &Execution::checked))
      return false;
    const auto is_kin = [&](int version) {
      return versions[version].from.family == question.witness_family;
    };
    return std::ranges::none_of(kept, is_kin) &&
           std::ranges::any_of(standings, [](const auto& entry) {
             return entry.second.rival || !entry.second.confirmed();
           });
  }

  void HearWitness() {
    const auto answer = std::exchange(question.witness, nullptr)();
    if (!answer) return;
    const bool sound = !TakeViolations(*answer);
    if (answer->files.empty()) return;
    kept.push_back(versions.Add(MakeVersion(answer->from, answer->files, /*owned=*/true)));
    versions[kept.back()].executions = sound ? 1 : 0;
    HoldVote();
  }

  // Compares the stored answer with each voter, and retires it if two families contradict it.
  void ConsultShelf() {
    try {
      if (!std::exchange(shelf_read, true)) {
        if (const auto found = shelf->Load()) {
          const auto label = fmt::format("the stored answer of {}", Join(found->families, " and "));
          stored = versions.Add(MakeVersion({label}, found->files, /*owned=*/false));
        }
      }
      for (const auto& [version, standing] : standings) {
        if (stored && !versions.Agree(*stored, version) && standing.families.size() >= 2) {
          shelf->Retire();
          stored.reset();
        }
      }
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::kInterrupted) throw;
      stored.reset();  // Another process has just retired it.
    } catch (const fs::filesystem_error&) {
      stored.reset();
    }
  }

  void UpdateShelf() {
    if (shelved && !standings.at(*shelved).confirmed()) {
      shelf->Retire();
      shelved.reset();
    }
    for (const auto& [version, standing] : standings) {
      if (stored || shelved || !standing.confirmed()) continue;
      StoredAnswer answer{.families = {standing.families.begin(), standing.families.end()}};
      for (const AnswerFile& part : versions[version].parts) answer.files.push_back(part.path);
      shelf->Store(answer);
      shelved = version;
    }
  }

  Verdict Differs(Kind kind, Evidence evidence, int other, int version,
                  const std::string& remark = {}) {
    Verdict verdict{kind, evidence, versions.Difference(other, version).value()};
    verdict.mismatch = versions.ByColumn(other, version);
    if (question.is_private) {
      int unnamed = 0;
      for (auto& [name, rows] : verdict.mismatch.columns) {
        if (!question.may_name || !question.may_name(name))
          name = fmt::format("unnamed column {}", ++unnamed);
      }
      const auto names = std::views::keys(verdict.mismatch.columns);
      verdict.reason = fmt::format("it differs from the answer of {}{}{}; the values are withheld",
                                   versions[other].from.label, names.empty() ? "" : " in ",
                                   fmt::join(names, ", "));
    }
    if (!remark.empty()) verdict.reason += "; " + remark;
    return verdict;
  }

  Verdict Decide(const Execution& execution) {
    if (execution.violation) {
      return {Kind::kWrongAnswer, Evidence::kCheck,
              question.is_private ? "it fails its check; the values are withheld"
                                  : *execution.violation};
    }
    if (!execution.version) {
      if (!expected) return Passed(execution.checked ? Evidence::kCheck : Evidence::kNone);
      return {Kind::kWrongAnswer, Evidence::kExpected,
              fmt::format("{} gave no result to compare with {}", execution.label,
                          versions[*expected].from.label)};
    }
    const int version = *execution.version;
    if (expected && version != expected) {
      if (versions.Agree(*expected, version)) return Passed(Evidence::kExpected);
      return Differs(Kind::kWrongAnswer, Evidence::kExpected, *expected, version);
    }
    if (execution.checked && !question.must_agree) return ByCheck(version);
    if (!standings.contains(version))
      return Differs(Kind::kDisputed, Evidence::kNone, sides[execution.label].front(), version);
    const Verdict voted = ByVote(version, standings.at(version));
    return execution.checked && voted.kind == Kind::kOk ? Passed(Evidence::kCheck) : voted;
  }

  // A check says what is right where answers may differ, so a difference is only remarked on.
  Verdict ByCheck(int version) {
    Verdict verdict = Passed(Evidence::kCheck);
    if (standings.contains(version) && standings.at(version).rival) {
      verdict.note = *versions.Difference(version, *standings.at(version).rival);
    }
    return verdict;
  }

  Verdict ByVote(int version, const Standing& standing) {
    const bool is_reference = version == expected;
    if (standing.kind != Kind::kOk && !is_reference) {
      const int rival = standing.rival.value();
      if (standing.kind == Kind::kDisputed)
        return Differs(Kind::kDisputed, Evidence::kNone, rival, version,
                       std::string(standing.deadlock));
      return Differs(
          Kind::kWrongAnswer, Evidence::kEngines, rival, version,
          fmt::format("outvoted by {}", fmt::join(standings.at(rival).families, " and ")));
    }
    if (standing.families.size() >= 2) return Passed(Evidence::kEngines);
    if (stored) {
      if (versions.Agree(*stored, version)) return Passed(Evidence::kStored);
      if (!is_reference && standing.as_written)
        return Differs(Kind::kDisputed, Evidence::kNone, *stored, version);
      if (!is_reference) return Differs(Kind::kWrongAnswer, Evidence::kStored, *stored, version);
    }
    return Passed(standing.executions >= 2 ? Evidence::kSelf : Evidence::kNone);
  }

  Question question;
  Versions versions;
  std::map<Execution, Alike> executions;
  std::size_t answers = 0;
  std::map<std::string, std::vector<int>> sides;  // The versions of each label.
  std::vector<int> kept;                          // The sides' and the witness's, with files.
  std::optional<int> expected;                    // The definition's, or else the reference's.
  std::map<int, Standing> standings;

  std::optional<AnswerShelf> shelf;
  bool shelf_read = false;
  std::optional<int> stored;   // What an earlier run left there.
  std::optional<int> shelved;  // What this one put there.
};

std::string_view ToString(Evidence evidence) {
  constexpr std::array<std::string_view, 6> kNames = {"expected", "check", "engines",
                                                      "stored",   "self",  "none"};
  return kNames.at(static_cast<std::size_t>(evidence));
}

Judge::Judge(Question question) : state_(std::make_unique<State>(std::move(question))) {}
Judge::Judge(Judge&& other) noexcept = default;
Judge::~Judge() = default;

std::optional<int> Judge::Add(Answer answer) {
  State& state = *state_;
  State::Execution execution{.label = answer.from.label,
                             .checked = answer.checked || !answer.violations.empty(),
                             .violation = TakeViolations(answer)};
  if (!answer.files.empty()) {
    execution.version =
        state.File(MakeVersion(answer.from, std::move(answer.files), /*owned=*/true));
  }
  if (execution.version && !execution.violation) {
    ++state.versions[*execution.version].executions;
    if (answer.from.reference && !state.expected) state.expected = execution.version;
  }
  state.executions[execution].places.push_back(state.answers++);
  return execution.version;
}

std::map<std::size_t, Verdict> Judge::Revise(bool may_call_witness) {
  State& state = *state_;
  const auto unknown_column = state.versions.UnknownColumn();
  if (!state.question.expected && !unknown_column) {
    state.HoldVote();
    if (may_call_witness && state.WitnessCouldHelp()) state.HearWitness();
    if (state.shelf && !state.standings.empty()) {
      state.ConsultShelf();
      state.UpdateShelf();
    }
  }
  std::vector<Verdict> verdicts;
  for (const auto& [execution, alike] : state.executions) {
    verdicts.push_back(unknown_column ? Verdict{Kind::kDisputed, Evidence::kNone, *unknown_column}
                                      : state.Decide(execution));
    verdicts.back().unstable = state.sides[execution.label].size() > 1;
  }
  std::map<std::size_t, Verdict> news;
  auto verdict = verdicts.begin();
  for (auto& [execution, alike] : state.executions) {
    if (std::exchange(alike.verdict, *verdict) != *verdict) alike.told = 0;
    for (; alike.told < alike.places.size(); ++alike.told)
      news[alike.places[alike.told]] = *verdict;
    ++verdict;
  }
  return news;
}

}  // namespace lakemark
