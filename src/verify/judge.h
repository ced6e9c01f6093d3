#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "verify/compare.h"

namespace lakemark {

/// The evidence for an answer, strongest first.
enum class Evidence { kExpected, kCheck, kEngines, kStored, kSelf, kNone };

/// As `verified_by` spells it.
std::string_view ToString(Evidence evidence);

/// Who gave an answer.
struct Respondent {
  std::string label;
  std::string family;
  bool translated = false;  ///< False when it ran the text as written; then it is never outvoted.
  bool reference = false;   ///< Chosen by --reference: its first answer is the expected one.
};

/// One execution's result.
struct Answer {
  Respondent from;
  /// The last statement's rows, or else one file for each table written. Empty when there is
  /// nothing to compare.
  std::vector<fs::path> files;
  /// The rows that each of the definition's checks returned.
  std::vector<fs::path> violations;
  bool checked = false;  ///< Also without any of those: by its sort rule, or in an earlier attempt.
  std::optional<std::string> sort_fault;
};

struct Verdict {
  enum class Kind { kOk, kWrongAnswer, kDisputed };
  Kind kind = Kind::kOk;
  Evidence evidence = Evidence::kNone;
  std::string reason;       ///< Unless it is ok: the first difference, and from whose answer.
  bool unstable = false;    ///< The same side also gave a different answer.
  std::string note;         ///< Where it is ok by its check: how another answer differs from it.
  ColumnMismatch mismatch;  ///< Against the answer that `reason` speaks of.

  bool operator==(const Verdict&) const = default;
};

/// What is known about a query before any engine answers it.
struct Question {
  CompareRules rules;
  std::vector<std::string> part_names;  ///< The tables written, for messages.
  std::optional<AnswerFile> expected;
  /// Runs the query off the clock on another engine; gives nothing where that cannot. Called at
  /// most once, and only when its word could change a verdict or strengthen the evidence.
  std::function<std::optional<Answer>()> witness;
  std::string witness_family;
  /// Where answers that two families agreed on are kept, and this one's key there: a hash of the
  /// data, source text, arguments and earlier writes. No answers are kept if the folder is empty.
  fs::path stored_folder;
  std::string stored_key;
  bool must_agree = false;  ///< Answers that pass a check are put to the vote as well.
  bool is_private = false;  ///< No verdict quotes a value.
  /// Whether a private verdict may name a column. A pivot makes names of values.
  std::function<bool(const std::string&)> may_name;
};

/// Weighs all the answers to one query, by the order of evidence.
class Judge {
 public:
  explicit Judge(Question question);
  Judge(Judge&& other) noexcept;
  ~Judge();

  /// Takes over the answer's files. It removes at once those that it need not keep, and the rest
  /// when it is destroyed. Gives a number that the same side's equal answers share.
  std::optional<int> Add(Answer answer);

  /// The verdicts that are new or have changed since the last call, by the answer's place among
  /// those added. Stores an answer that two families agree on, and retires one that two contradict.
  /// Pass false while other engines have yet to answer, since they may spare the witness.
  std::map<std::size_t, Verdict> Revise(bool may_call_witness = true);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace lakemark
