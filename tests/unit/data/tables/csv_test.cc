#include <fmt/format.h>

#include <random>

#include "../fixtures.h"
#include "base/strings.h"
#include "data/manifest.h"
#include "data/tables/csv_file.h"
#include "data/tables/expected_csv.h"

namespace lakemark {
namespace {

using namespace std::string_literals;

// Splits without giving types: "a|b; 1|2".
std::string Fields(std::string_view content) {
  const fs::path path = WriteFile("t.csv", content);
  Notes notes;
  CsvFile file(path, Titles::kPossible, notes);
  std::vector<std::string> rows = {Join(file.names(), "|")};
  for (CsvRow row; file.Next(row);) {
    std::vector<std::string> texts;
    texts.reserve(row.fields.size());
    for (const auto& field : row.fields) texts.push_back(field.text);
    if (row.extent() > 0) rows.push_back(Join(texts, "|"));
  }
  return Join(rows, "; ");
}

std::string Utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST(Csv, EveryWayOfSavingGivesTheSameRows) {
  for (const std::string& content : {
           "id,name\n1,a b\n2,c\n"s,
           "id;name\r\n1;a b\r\n2;c"s,
           "id\tname\r1\ta b\r2\tc\r"s,
           "id|name\n1|a b\r\n2|c\r"s,
           "\xef\xbb\xbf\"id\",\"name\"\n\"1\",\"a b\"\n\"2\",\"c\"\n"s,
           Utf16("id\tname\r\n1\ta b\r\n2\tc\r\n"),
           "\n\nid,name\n\n1,a b\n  \n,\n2,c\n,,,\n\n"s,
           "Customers\nid,name\n1,a b\n2,c\n"s,
           "Customers, 2024;\n;\nid;name\n1;a b\n2;c\n"s,
           "# one, two\n# three; four\nid,name\n1,a b\n2,c\n"s,
           "Exported:,2024-01-31\nBy:,Ann\n\nid,name\n1,a b\n2,c\n"s,
           "sep=^\nid^name\n1^a b\n2^c\n"s,
           " id ,name \n1,a b\n2,c\n"s,
           "id, name\n1, \"a b\" \n2, c\n"s,
           "id,name,\n1,a b,\n2,c\n"s,
           "id,name\n1,a b,\n2,c,\n"s,
       }) {
    EXPECT_EQ(Fields(content), "id|name; 1|a b; 2|c") << content;
  }
}

TEST(Csv, TakesNoDataForATitleAndNoValueForASeparator) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a,b\nx,y\n", "a|b; x|y"},
      {"#id,name\n1,x\n2,y\n", "#id|name; 1|x; 2|y"},
      {"#tag,name\nx,y\nz,w\n", "#tag|name; x|y; z|w"},
      {"tag,n\n#x,1\n", "tag|n; #x|1"},
      {",a\n0,x\n1,y\n", "column1|a; 0|x; 1|y"},
      {"land,2023,2024\nx,n/a,n/a\ny,1,2\n", "land|2023|2024; x|n/a|n/a; y|1|2"},
      {"a;b\n1,5;2,5\n3,5;4,5\n", "a|b; 1,5|2,5; 3,5|4,5"},
      {"id,tags\n1,a;b;c\n2,d;e;f\n", "id|tags; 1|a;b;c; 2|d;e;f"},
      {"tag list\na;b\nc;d\ne\nf\n", "tag list; a;b; c;d; e; f"},
      {"unit price\n1,5\n2,5\n", "unit price; 1,5; 2,5"},
      {"name\n\"Smith, Ann\"\nBo\n", "name; Smith, Ann; Bo"},
      {"a,b\n5\" pipe,\"x\r\n\"\"y\"\"\"\n", "a|b; 5\" pipe|x\r\n\"y\""},
      {"a,b\n1,\"say \\\"hi\\\"\"\n", "a|b; 1|say \"hi\""},
      {"a\tb\n1\t\"Big\" Al\n", "a|b; 1|\"Big\" Al"},
  };
  for (const auto& [content, rows] : cases) EXPECT_EQ(Fields(content), rows) << content;
}

TEST(Csv, AnyValueSurvivesQuoting) {
  std::mt19937 random(7);
  const std::vector<std::string> pieces = {"a", " ", "\"", ",", ";", "\n", "\r\n", "\\", "é", "\t"};
  for (const std::string separator : {",", ";", "\t", "|"}) {
    std::string content = "n" + separator + "x" + separator + "y\n";
    std::string expected = "n|x|y";
    for (int row = 0; row < 5000; ++row) {
      content += std::to_string(row);
      expected += "; " + std::to_string(row);
      for (int column = 0; column < 2; ++column) {
        std::string value;
        for (auto count = random() % 8; count > 0; --count)
          value += pieces[random() % pieces.size()];
        content += separator + QuoteName(value);
        expected += "|" + value;
      }
      content += random() % 2 == 0 ? "\n" : "\r\n";
    }
    EXPECT_TRUE(Fields(content) == expected) << separator;
    const auto line = Split(content, '\n').size();
    EXPECT_THAT(ErrorOf([&] { Fields(content + "short\n"); }),
                HasSubstr(fmt::format("t.csv:{}:", line)));
  }
}

TEST(Csv, RefusesWhatIsBrokenWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a,b,c\n1,\"x\ny\",3\n\n4,5", "t.csv:5: the row that begins '4' ends before column 'c'"},
      {"a,b\n1,2\n3,4,5\n6,7\n", "t.csv:3: the row has 3 fields, but the header on line 1 names 2"},
      {"a,b\n1,2,3\n4,5,6\n", "t.csv:2: the row has 3 fields"},
      {"a,b\nx,y,z\nu,v,w\n", "t.csv:2: the row has 3 fields"},
      {"name\nSmith, Ann\nDoe, Jo\n", "t.csv:2: the row has 2 fields"},
      {"a,b\n1,\"cut", "t.csv:2: a quote is never closed"},
      {"a,b\n1,\"x\n2,\"y\"\n", "t.csv:2: a quote is never closed"},
      {"a,b\n1,\"x\n2,\"y\"\n3,z\n", "t.csv:2: the quotes do not pair up"},
      {"a,b\r1,x\r2,caf\xe9\r", "t.csv:3: this is not UTF-8 text"},
      {"PK\x03\x04", "an Excel workbook"},
      {"PAR1\x15\x04", "a Parquet file"},
      {"<!DOCTYPE html>\n", "a web page"},
      {"{\"a\": 1}\n", "this is JSON, not CSV"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT(ErrorOf([&] { Fields(entry.first); }), HasSubstr(entry.second));
  }
  EXPECT_THAT(Refusal("t.csv", ""), HasSubstr("the file is empty"));
  EXPECT_THAT(Refusal("t.csv", "1,x\n2,y\n"), HasSubstr("t.csv:1: the first row looks like data"));
  EXPECT_THAT(Refusal("t.csv", "Id,id\n1,2\n"), HasSubstr("'Id' and 'id' have the same name"));
}

TEST(Csv, UnpacksAndNoticesACutArchive) {
  for (const std::string name : {"t.csv.gz", "t.csv.zst"}) {
    const fs::path file = Export(name, "SELECT range AS n FROM range(1000)");
    EXPECT_EQ(ReadTable(TableOf({file})).table.rows, 1000);
    fs::resize_file(file, fs::file_size(file) - 10);
    EXPECT_THAT(ErrorOf([&] { ReadTable(TableOf({file})); }), HasSubstr("cut or damaged"));
  }
}

TEST(Csv, TellsItsJudgementsOnCachedRunsToo) {
  const auto table = TableOf({WriteFile("t.csv", "Sales\nid;n\n1;2,5\n;\nid;n\n2;1\nTotal;3,5\n")});
  const std::string first = ReadTable(table).told;
  const std::string second = ReadTable(table).told;
  EXPECT_THAT(first, testing::EndsWith(second));
  EXPECT_THAT(second, Not(HasSubstr("reading table")));
  for (const auto* note :
       {":1: skipped as a title", ":3: column 'n': '2,5' is read with a decimal comma",
        ":4: skipped a row without values", ":5: skipped a row that repeats",
        ":7: the last row looks like totals", ":7: column 'id': 'Total' is not a number"}) {
    EXPECT_THAT(second, HasSubstr(note));
  }
}

TEST(ExpectedCsv, KeepsEveryCellAsTextAndNullApartFromEmpty) {
  const auto rows = [](std::string_view content) {
    return RowsOf({ReadExpectedCsv(WriteFile("q.csv", content))});
  };
  EXPECT_EQ(rows("\xef\xbb\xbfn;n\r\n01;\"\"\r\n\r\n;\r\n1.50; x\r\n"),
            "'01'|''; NULL|NULL; '1.50'|' x'");
  EXPECT_EQ(rows("n\n\n1\n\n2\n\n\n"), "NULL; '1'; NULL; '2'");
  EXPECT_EQ(rows("a;b;c\n-1,50;\"1,5\";x,1\n"), "'-1.50'|'1,5'|'x,1'");
  EXPECT_EQ(rows("a,b\n"), "");
  EXPECT_EQ(rows("sum\n\n"), "NULL");
  EXPECT_EQ(rows("(a || b)\nx\n"), "'x'");
  EXPECT_EQ(rows("tag list\na;b\nc;d\n"), "'a;b'; 'c;d'");
  EXPECT_EQ(rows("1\n1\n"), "'1'");
  EXPECT_THAT(ErrorOf([&] { rows(""); }), HasSubstr("needs its header"));
  EXPECT_THAT(ErrorOf([] { ReadExpectedCsv("absent.csv"); }), HasSubstr("absent.csv: cannot read"));
}

TEST(ExpectedCsv, IsConvertedOnce) {
  const fs::path csv = WriteFile("q.csv", "a\n1\n");
  const std::string stamp = FileStamp(ReadExpectedCsv(csv));
  EXPECT_EQ(FileStamp(ReadExpectedCsv(csv)), stamp);
}

}  // namespace
}  // namespace lakemark
