#include "telemetry/index.h"

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/paths.h"
#include "support/support.h"
#include "telemetry/run_list.h"
#include "telemetry/table_file.h"

namespace lakemark {
namespace {

class IndexTest : public testing::Test {
 protected:
  Store Open() {
    return Store::Open(TestFolder() / "a [store]", [&](const auto& said) { messages += said; });
  }

  fs::path FileOf(const std::string& id) { return Open().TableFile("fact_runs", id); }

  void Write(const std::string& id, const std::string& status) {
    const std::vector<Json> rows = {{{"run_id", id}, {"experiment_id", id}, {"status", status}}};
    WriteTableFile(StoreTableNamed("fact_runs"), rows, FileOf(id));
    expected[id] = status;
  }

  void ExpectCurrent() {
    std::multimap<std::string, std::string> found;
    for (const auto& run : ListRuns(Open())) found.emplace(run.run_id, run.status);
    EXPECT_EQ(found, std::multimap(expected.begin(), expected.end()));
  }

  static std::set<fs::path> Segments() {
    std::set<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(CacheFolder() / "indexes")) {
      if (entry.path().extension() == ".parquet") files.insert(entry.path());
    }
    return files;
  }

  std::map<std::string, std::string> expected;
  std::string messages;
};

TEST_F(IndexTest, ItFollowsEveryChangeOfTheStoreAndOfItself) {
  std::mt19937 random(2);
  for (int step = 0; step < 40; ++step) {
    const std::string id = std::to_string(random() % 25);
    switch (step < 3 ? 0 : random() % 8) {
      case 5:
        fs::remove(FileOf(id));
        expected.erase(id);
        break;
      case 6:
        WriteAtomically(*Segments().begin(), "cut");
        break;
      case 7:
        fs::remove(fs::path(*Segments().rbegin()).replace_extension(".txt"));
        break;
      default:
        Write(id, "step " + std::to_string(step));
    }
    ExpectCurrent();
  }
  EXPECT_EQ(messages, "");
}

TEST_F(IndexTest, ANewRunLeavesTheLargeSegmentsAloneAndSmallOnesAreMerged) {
  for (int number = 0; number < 70; ++number) Write("old" + std::to_string(number), "ok");
  ExpectCurrent();
  const fs::path large = *Segments().begin();
  for (int number = 0; number < 9; ++number) {
    Write("new" + std::to_string(number), "ok");
    ExpectCurrent();
  }
  EXPECT_EQ(Segments().size(), 3);
  EXPECT_TRUE(Segments().contains(large));
}

TEST_F(IndexTest, AReaderKeepsItsFilesWhileOthersReplaceThem) {
  Write("a", "old");
  StoreIndex reader(Open());
  const auto files = reader.Open(StoreTableNamed("fact_runs")).files;
  Write("a", "newer");
  ExpectCurrent();
  EXPECT_EQ(ReadTableFile(files.at(0)).at(0)["status"], "old");
}

TEST_F(IndexTest, EachDamagedOrForeignFileIsNamedAndTheRestOpen) {
  for (const char* id : {"a", "cut", "c", "empty", "e"}) Write(id, "ok");
  ExpectCurrent();
  fs::resize_file(FileOf("cut"), 300);
  fs::resize_file(FileOf("empty"), 0);
  const std::vector<Json> other = {{{"colour", "red"}}},
                          mistyped = {{{"run_id", "m"}, {"scale", "big"}}};
  WriteTableFile({"t", "", {{"colour"}}}, other, FileOf("foreign"));
  WriteTableFile({"t", "", {{"run_id"}, {"scale"}}}, mistyped, FileOf("mistyped"));
  expected = {{"a", "ok"}, {"c", "ok"}, {"e", "ok"}};
  ExpectCurrent();
  for (const std::string id : {"cut", "empty", "foreign", "mistyped"})
    EXPECT_THAT(messages, HasSubstr("fact_runs/" + id + ".parquet: the file is damaged"));
}

}  // namespace
}  // namespace lakemark
