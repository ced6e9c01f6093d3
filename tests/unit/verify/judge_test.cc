#include "verify/judge.h"

#include <fmt/format.h>

#include <thread>

#include "answers.h"
#include "base/strings.h"
#include "verify/stored_answers.h"

namespace lakemark {
namespace {

Respondent Translated(const std::string& family) { return {family, family, /*translated=*/true}; }
Respondent AsWritten(const std::string& family) { return {family, family}; }
Respondent Reference(const std::string& family) { return {family, family, true, true}; }

Answer Says(const Respondent& from, const std::string& value) {
  return {from, {Values("(" + value + ")")}};
}
Answer Says(const char* family, const std::string& value) {
  return Says(Translated(family), value);
}

Answer Checked(Answer answer, bool passes) {
  answer.violations = {AnswerOf(fmt::format("SELECT 42 id WHERE {}", !passes))};
  return answer;
}

// "ok engines, wrong engines, disputed unstable"
std::string Summary(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> parts;
  for (const Verdict& verdict : verdicts) {
    const bool ok = verdict.kind == Verdict::Kind::kOk;
    EXPECT_EQ(verdict.reason.empty(), ok);
    parts.push_back(verdict.kind == Verdict::Kind::kDisputed
                        ? "disputed"
                        : fmt::format("{} {}", ok ? "ok" : "wrong", ToString(verdict.evidence)));
    if (verdict.unstable) parts.back() += " unstable";
  }
  return Join(parts, ", ");
}

std::vector<Verdict> All(const std::map<std::size_t, Verdict>& revised) {
  std::vector<Verdict> verdicts;
  for (const auto& [place, verdict] : revised) {
    EXPECT_EQ(place, verdicts.size());
    verdicts.push_back(verdict);
  }
  return verdicts;
}

class Judging : public testing::Test {
 protected:
  std::string Of(const std::vector<Answer>& answers) {
    Judge judge(question_);
    for (const Answer& answer : answers) judge.Add(answer);
    verdicts_ = All(judge.Revise());
    EXPECT_TRUE(judge.Revise().empty());
    return Summary(verdicts_);
  }

  void WitnessSays(const std::string& value) {
    question_.witness_family = "duckdb";
    question_.witness = [this, value] {
      ++witness_calls_;
      return Says("duckdb", value);
    };
  }

  void UseStore() {
    question_.stored_folder = TestFolder() / "stored";
    question_.stored_key = "key";
  }

  Question question_;
  std::vector<Verdict> verdicts_;
  int witness_calls_ = 0;
};

TEST_F(Judging, OneFamilyIsNoEvidence) {
  EXPECT_EQ(Of({Says("a", "1")}), "ok none");
  EXPECT_EQ(Of({Says("a", "1"), Says({"a2", "a"}, "1")}), "ok self, ok self");
  EXPECT_EQ(Of({{Translated("a")}, {Translated("b")}}), "ok none, ok none");
}

TEST_F(Judging, TwoFamiliesOutvoteATranslation) {
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "1.0")}), "ok engines, ok engines");
  EXPECT_EQ(Of({Says("a", "2"), Says("b", "1"), Says(AsWritten("c"), "1")}),
            "wrong engines, ok engines, ok engines");
  EXPECT_EQ(verdicts_[0].reason, "row 1, column 1 (a): a has 2, b has 1; outvoted by b and c");
}

TEST_F(Judging, TheTextAsWrittenIsNeverOutvoted) {
  EXPECT_EQ(Of({Says(AsWritten("a"), "3"), Says("b", "3.5"), Says("c", "3.5")}),
            "disputed, disputed, disputed");
  EXPECT_EQ(Of({Says(AsWritten("a"), "3"), Says("b", "3"), Says("c", "4"), Says("d", "4"),
                Says("e", "4")}),
            "disputed, disputed, disputed, disputed, disputed");
}

TEST_F(Judging, TiesAndDividedFamiliesAreDisputed) {
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "2")}), "disputed, disputed");
  EXPECT_EQ(Of({Says("a", "1"), Says({"a2", "a", true}, "1"), Says("b", "2")}),
            "disputed, disputed, disputed");
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "1"), Says("c", "2"), Says("d", "2")}),
            "disputed, disputed, disputed, disputed");
  EXPECT_EQ(Of({Says("a", "1"), Says({"a2", "a", true}, "2"), Says("b", "1"), Says("c", "1")}),
            "disputed, disputed, ok engines, ok engines");
}

TEST_F(Judging, AFloatDoesNotReconcileTwoDecimals) {
  EXPECT_EQ(Of({Says("a", "1e10"), Says("b", "10000000000.01"), Says("c", "10000000000.02")}),
            "ok engines, disputed, disputed");
}

TEST_F(Judging, ASideThatChangesItsAnswerIsUnstable) {
  const auto answers = [] {
    return std::vector<Answer>{
        Says("a", "1"), Says("a", "1"), {Translated("a"), {AnswerOf("SELECT 1 WHERE false")}}};
  };
  EXPECT_EQ(Of(answers()), "disputed unstable, disputed unstable, disputed unstable");
  EXPECT_THAT(verdicts_[0].reason, HasSubstr("a has 1 row, a later run of a has 0 rows"));
  question_.expected = {Values("(1)"), "expected"};
  EXPECT_EQ(Of(answers()), "ok expected unstable, ok expected unstable, wrong expected unstable");
}

TEST_F(Judging, TheExpectedAnswerRules) {
  question_.expected = {AnswerOf("SELECT '1'", ".parquet"), "expected", /*untyped=*/true};
  WitnessSays("2");
  EXPECT_EQ(Of({Says("a", "1"), Says(AsWritten("b"), "2"), Says(Reference("c"), "2")}),
            "ok expected, wrong expected, wrong expected");
  EXPECT_EQ(Of({{Translated("a")}}), "wrong expected");
  EXPECT_EQ(witness_calls_, 0);
  EXPECT_TRUE(fs::exists(question_.expected->path));
}

TEST_F(Judging, AnAnswerCannotDriftFromTheExpectedOne) {
  question_.expected = {Values("(10)"), "expected"};
  question_.rules.relaxations.tolerance = {{"a", 1}};
  EXPECT_EQ(Of({Says("a", "11"), Says("a", "12")}),
            "ok expected unstable, wrong expected unstable");
}

TEST_F(Judging, TheReferenceIsNoEvidenceForItself) {
  EXPECT_EQ(Of({Says(Reference("r"), "1")}), "ok none");
  EXPECT_EQ(Of({Says("a", "1"), Says(Reference("r"), "1")}), "ok expected, ok engines");
  EXPECT_EQ(Of({Says("a", "2"), Says("b", "2"), Says(Reference("r"), "1")}),
            "wrong expected, wrong expected, ok none");
  EXPECT_EQ(Of({Says(Reference("r"), "1"), Says(Reference("r"), "2")}),
            "ok none unstable, wrong expected unstable");
}

TEST_F(Judging, ACheckDecidesWhereAnswersMayDiffer) {
  WitnessSays("1");
  EXPECT_EQ(Of({Checked(Says("a", "1"), true), Checked(Says("b", "2"), true),
                Checked(Says("c", "1"), false), Checked({Translated("d")}, true)}),
            "ok check, ok check, wrong check, ok check");
  EXPECT_THAT(verdicts_[0].note, HasSubstr("a has 1, b has 2"));
  EXPECT_EQ(verdicts_[2].reason, "the check found 1 violation, starting with (id) = (42)");
  EXPECT_EQ(witness_calls_, 0);
}

TEST_F(Judging, TheWitnessIsCalledOnlyWhereItHelps) {
  WitnessSays("1");
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "1")}), "ok engines, ok engines");
  EXPECT_EQ(Of({Says("duckdb", "1"), Says("b", "2")}), "disputed, disputed");
  EXPECT_EQ(Of({{Translated("a")}}), "ok none");
  EXPECT_EQ(witness_calls_, 0);
  EXPECT_EQ(Of({Says("a", "1")}), "ok engines");
  EXPECT_EQ(Of({Says("a", "2")}), "disputed");
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "2")}), "ok engines, wrong engines");
  EXPECT_EQ(witness_calls_, 3);
}

TEST_F(Judging, AStoredAnswerSpeaksForTwoFamilies) {
  UseStore();
  EXPECT_EQ(Of({Says("a", "5"), Says("a", "5")}), "ok self, ok self");
  EXPECT_EQ(Of({Says("a", "1"), Says("b", "1")}), "ok engines, ok engines");
  EXPECT_EQ(Of({Says("c", "1")}), "ok stored");
  EXPECT_EQ(Of({Says("c", "2")}), "wrong stored");
  EXPECT_THAT(verdicts_[0].reason, HasSubstr("the stored answer of a and b has 1"));
  EXPECT_EQ(Of({Says(AsWritten("c"), "2")}), "disputed");
  EXPECT_EQ(Of({Says("c", "2"), Says("d", "2")}), "ok engines, ok engines");
  EXPECT_EQ(Of({Says("c", "2")}), "ok stored");
  question_.rules.shape.order_keys = {0};
  EXPECT_EQ(Of({Says("c", "2")}), "ok none");
}

TEST_F(Judging, ARepeatThatChangesNothingRevisesOnlyItself) {
  Judge judge(question_);
  judge.Add(Says("a", "1"));
  judge.Add(Says("b", "1"));
  EXPECT_EQ(judge.Revise().size(), 2);
  judge.Add(Says("a", "1"));
  const auto revised = judge.Revise();
  ASSERT_EQ(revised.size(), 1);
  EXPECT_EQ(revised.at(2).evidence, Evidence::kEngines);
}

TEST_F(Judging, AnAnswerThatComesIntoDisputeIsNotLeftStored) {
  UseStore();
  Judge judge(question_);
  judge.Add(Says("a", "1"));
  judge.Add(Says("b", "1"));
  EXPECT_EQ(Summary(All(judge.Revise())), "ok engines, ok engines");
  judge.Add(Says(AsWritten("c"), "2"));
  EXPECT_EQ(Summary(All(judge.Revise())), "disputed, disputed, disputed");
  EXPECT_EQ(Of({Says("a", "1")}), "ok none");
}

TEST_F(Judging, ADamagedStoredAnswerIsIgnoredAndReplaced) {
  UseStore();
  for (const std::string name : {"0.arrows", "answer.json"}) {
    Of({Says("a", "1"), Says("b", "1")});
    EXPECT_EQ(Of({Says("a", "1")}), "ok stored");
    WriteAtomically(fs::directory_iterator(question_.stored_folder)->path() / name,
                    ReadBytes(Values("(2)")));
    EXPECT_EQ(Of({Says("a", "2")}), "ok none");
  }
}

TEST(StoredAnswers, SeveralWritersLeaveOneWholeAnswer) {
  const AnswerShelf shelf(TestFolder() / "stored", "key", {});
  const StoredAnswer answer{{Values("(1)"), Values("(2)")}, {"a", "b"}};
  {
    std::vector<std::jthread> writers(8);
    for (auto& writer : writers) writer = std::jthread([&] { shelf.Store(answer); });
  }
  EXPECT_EQ(ReadBytes(shelf.Load().value().files[1]), ReadBytes(answer.files[1]));
  EXPECT_EQ(std::distance(fs::directory_iterator(TestFolder() / "stored"), {}), 1);
}

TEST(StoredAnswers, ALargeOneIsLeftOut) {
  const AnswerShelf shelf(TestFolder() / "stored", "key", {});
  const fs::path file = Values("(1)");
  fs::resize_file(file, kMostStoredBytes + 1);
  shelf.Store({{file}});
  EXPECT_FALSE(shelf.Load());
}

TEST_F(Judging, EachWrittenTableIsComparedWithTheRelaxationsThatFitIt) {
  question_.part_names = {"log", "totals"};
  question_.rules.relaxations.ignore = {"run_at"};
  const auto writes = [](const char* family, int stamp, int total) {
    return Answer{Translated(family),
                  {AnswerOf(fmt::format("SELECT {} run_at", stamp)),
                   AnswerOf(fmt::format("SELECT {} total", total))}};
  };
  EXPECT_EQ(Of({writes("a", 1, 7), writes("b", 2, 7)}), "ok engines, ok engines");
  EXPECT_EQ(Of({writes("a", 1, 7), writes("b", 2, 8)}), "disputed, disputed");
  EXPECT_THAT(verdicts_[0].reason, HasSubstr("table totals: row 1, column 1 (total)"));
  question_.rules.relaxations.ignore = {"run_att"};
  EXPECT_EQ(Of({writes("a", 1, 7)}), "disputed");
  EXPECT_THAT(verdicts_[0].reason, HasSubstr("did you mean 'run_at'?"));
}

TEST_F(Judging, ComparesOnceAndKeepsOnlyTheFilesThatItNeeds) {
  const auto files = [] { return std::distance(fs::directory_iterator(TestFolder()), {}); };
  int rankings = 0;
  fs::path ranking = Values("(1), (2), (3)");
  question_.rules = {.shape = {.limit = 1}, .ranked_rows = [&] {
                       ++rankings;
                       return ranking;
                     }};
  {
    Judge judge(question_);
    for (const std::string value : {"1", "2", "3"}) judge.Add(Says("a", value));
    const Answer last = Says("b", "2");
    judge.Add(last);
    const auto verdicts = All(judge.Revise());
    EXPECT_EQ(Summary(verdicts), "ok engines, ok engines, ok engines, ok engines");
    EXPECT_EQ(rankings, 1);
    EXPECT_EQ(files(), 3);
    WriteAtomically(last.files[0], "no longer readable");
    EXPECT_TRUE(judge.Revise().empty());
  }
  EXPECT_EQ(files(), 1);

  Judge judge({});
  for (int value = 0; value < 20; ++value) judge.Add(Says("random", std::to_string(value)));
  EXPECT_THAT(Summary(All(judge.Revise())), Not(HasSubstr("ok")));
  EXPECT_EQ(files(), 5);
}

}  // namespace
}  // namespace lakemark
