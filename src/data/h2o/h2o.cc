#include "data/h2o/h2o.h"

#include <array>
#include <bit>
#include <cmath>

#include "base/strings.h"
#include "data/generation/dice.h"
#include "data/generation/print.h"

namespace lakemark::h2o {
namespace {

enum Subject { kGrouped, kLeft, kSmall, kMedium, kBig, kShuffle };

constexpr std::int64_t kGroups = 100;
constexpr std::int64_t kMillionths = 1'000'000;

// One fixed shuffle of `count` rows. A Feistel network shuffles a power of four, and is applied
// again until it lands within them.
class Shuffle {
 public:
  Shuffle(std::int64_t count, Subject table)
      : count_(count), half_((std::bit_width(static_cast<std::uint64_t>(count)) + 1) / 2) {
    const std::int64_t size = std::int64_t{1} << half_;
    for (int round = 0; round < std::ssize(masks_); ++round) {
      for (std::int64_t low = 0; low < size; ++low)
        masks_[round].push_back(Dice(kShuffle + 3 * table + round, low).Below(size));
    }
  }

  std::int64_t PlaceOf(std::int64_t row) const {
    do {
      std::int64_t high = row >> half_, low = row - (high << half_);
      for (const auto& masks : masks_) high = std::exchange(low, high ^ masks[low]);
      row = high << half_ | low;
    } while (row >= count_);
    return row;
  }

 private:
  std::int64_t count_;
  int half_;
  std::array<std::vector<std::uint16_t>, 3> masks_;
};

constexpr std::int64_t kThreeDigits = 1000, kTenDigits = 10'000'000'000;

std::string_view IdText(std::int64_t number, Batch& batch) {
  char* const text = batch.Allocate(2 + kPrintRoom);
  return {text, PrintInteger(number, PrintText("id", text))};
}

// `limit` is a power of ten, whose zeros pad the number, and whose 1 gives way to the d.
std::string_view PaddedIdText(std::int64_t number, std::int64_t limit, Batch& batch) {
  char* const text = batch.Allocate(1 + kPrintRoom);
  char* const end = PrintInteger(limit + number, text + 1);
  text[0] = 'i';
  text[1] = 'd';
  return {text, end};
}

double Measure(Dice& dice) {
  return static_cast<double>(dice.Below(100 * kMillionths + 1)) / kMillionths;
}

GeneratedColumn IdColumn(int number, TypeKind kind, std::int64_t values) {
  return {fmt::format("id{}", number), {kind}, {.repeats = values <= 10'000}};
}

GeneratedTable GroupedTable(std::int64_t rows) {
  using enum TypeKind;
  const std::int64_t many = rows / kGroups;
  const auto fill = [many](Range range, Batch& batch) {
    for (std::int64_t row = range.begin; row < range.end; ++row) {
      Dice dice(kGrouped, row);
      batch.AddCells({PaddedIdText(dice.Between(1, kGroups), kThreeDigits, batch),
                      PaddedIdText(dice.Between(1, kGroups), kThreeDigits, batch),
                      PaddedIdText(dice.Between(1, many), kTenDigits, batch),
                      dice.Between(1, kGroups), dice.Between(1, kGroups), dice.Between(1, many),
                      dice.Between(1, 5), dice.Between(1, 15), Measure(dice)});
    }
  };
  return {.name = "grouped",
          .columns = {IdColumn(1, kText, kGroups),
                      IdColumn(2, kText, kGroups),
                      IdColumn(3, kText, many),
                      IdColumn(4, kInteger, kGroups),
                      IdColumn(5, kInteger, kGroups),
                      IdColumn(6, kInteger, many),
                      {"v1", {kInteger}, {.repeats = true}},
                      {"v2", {kInteger}, {.repeats = true}},
                      {"v3", {kDouble}}},
          .units = rows,
          .unit_bytes = 50,
          .fill = fill};
}

// `sizes` has each key's count of values. The last is unique. The right side's keys begin a tenth
// higher than the left's, so that each side finds nine in ten of its own on the other.
GeneratedTable JoinedTable(std::string name, Subject table, std::vector<std::int64_t> sizes) {
  GeneratedTable made{.name = std::move(name), .units = sizes.back()};
  const int keys = static_cast<int>(sizes.size());
  for (const auto& [first, kind] : {std::pair(1, TypeKind::kInteger), {4, TypeKind::kText}}) {
    for (int key = 0; key < keys; ++key)
      made.columns.push_back(IdColumn(first + key, kind, sizes[key]));
  }
  made.columns.push_back({table == kLeft ? "v1" : "v2", {TypeKind::kDouble}});
  made.unit_bytes = 10 + 13 * keys;
  made.fill = [=, shuffle = Shuffle(sizes.back(), table)](Range range, Batch& batch) {
    std::vector<GeneratedCell> cells(2 * keys + 1);
    for (std::int64_t row = range.begin; row < range.end; ++row) {
      Dice dice(table, row);
      for (int key = 0; key < keys; ++key) {
        const std::int64_t size = sizes[key];
        const std::int64_t drawn = key + 1 == keys ? shuffle.PlaceOf(row) : dice.Below(size);
        const std::int64_t id = 1 + drawn + (table == kLeft ? 0 : size / 10);
        cells[key] = id;
        cells[keys + key] = IdText(id, batch);
      }
      cells.back() = Measure(dice);
      batch.AddCells(cells);
    }
  };
  return made;
}

}  // namespace

Generator MakeGenerator(double scale) {
  if (scale < 0.001 || scale > 100)
    throw BadInput("the scale of h2o must be from 0.001 to 100; not {}", PlainNumber(scale));
  const std::int64_t rows = std::llround(scale * 1e7);
  const std::int64_t small = std::max<std::int64_t>(rows / 1'000'000, 10);
  const std::int64_t medium = std::max<std::int64_t>(rows / 1000, 100);
  return {.content_version = 1,
          .tables = {GroupedTable(rows), JoinedTable("joined", kLeft, {small, medium, rows}),
                     JoinedTable("small", kSmall, {small}),
                     JoinedTable("medium", kMedium, {small, medium}),
                     JoinedTable("big", kBig, {small, medium, rows})}};
}

}  // namespace lakemark::h2o
