// Who trades, and where: region, nation, supplier and customer.

#include <fmt/compile.h>

#include <array>
#include <string>

#include "data/generation/print.h"
#include "data/tpch/rows.h"

namespace lakemark::tpch {
namespace {

// The columns that suppliers and customers have in common, each table with its own seeds.
class Contacts {
 public:
  struct Seeds {
    std::uint32_t address, nation, phone, balance;
  };
  struct Contact {
    std::string_view address;
    std::int64_t nation;
    std::string_view phone;
    std::int64_t balance;
  };

  Contacts(const Seeds& seeds, std::int64_t first)
      : address_(seeds.address, first, 9),
        nation_(seeds.nation, first),
        phone_(seeds.phone, first, 3),
        balance_(seeds.balance, first) {}

  Contact Next(Batch& batch) {
    const std::int64_t nation = nation_.Uniform(0, 24);
    return {Address(batch), nation, Phone(nation, batch), balance_.Uniform(-99'999, 999'999)};
  }

 private:
  std::string_view Address(Batch& batch) {
    constexpr std::string_view kAlphabet =
        "0123456789abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ,";
    std::array<char, 40> text;
    const auto length = static_cast<std::size_t>(address_.Uniform(10, text.size()));
    for (std::size_t group = 0; group < length; group += 5) {
      // The negation repeats an overflow in the reference generator.
      std::int64_t bits = -address_.Uniform(0, (std::int64_t{1} << 31) - 1);
      for (std::size_t i = 0; i < 5; ++i, bits >>= 6) text[group + i] = kAlphabet[bits & 63];
    }
    address_.NextUnit();
    return batch.Keep({text.data(), length});
  }

  std::string_view Phone(std::int64_t nation, Batch& batch) {
    const std::int64_t area = phone_.Uniform(100, 999);
    const std::int64_t exchange = phone_.Uniform(100, 999);
    const std::int64_t line = phone_.Uniform(1000, 9999);
    return batch.Keep(fmt::format(FMT_COMPILE("{}-{}-{}-{}"), nation + 10, area, exchange, line));
  }

  Stream address_, nation_, phone_, balance_;
};

// One supplier in a thousand has a verdict from customers written over its comment.
class Remarks {
 public:
  explicit Remarks(std::int64_t first)
      : chance_(202794285, first),
        kind_(753643799, first),
        gap_(263032577, first),
        start_(715851524, first) {}

  std::string_view Apply(std::string_view comment, Batch& batch) {
    constexpr std::string_view kSubject = "Customer ";
    const bool has_remark = chance_.Uniform(1, 10'000) <= 10;
    const std::string_view verdict = kind_.Uniform(0, 100) < 50 ? "Complaints" : "Recommends";
    const std::int64_t spare = std::ssize(comment) - std::ssize(kSubject) - std::ssize(verdict);
    const std::int64_t gap = gap_.Uniform(0, spare);
    const std::int64_t start = start_.Uniform(0, spare - gap);
    if (!has_remark) return comment;
    std::string text(comment);
    kSubject.copy(&text[start], kSubject.size());
    verdict.copy(&text[start + kSubject.size() + gap], verdict.size());
    return batch.Keep(text);
  }

 private:
  Stream chance_, kind_, gap_, start_;
};

}  // namespace

std::string_view NumberedName(std::string_view prefix, std::int64_t number, Batch& batch) {
  // The tenth digit pads the others with zeros, and then gives way to the #.
  constexpr std::int64_t kTenDigits = 1'000'000'000;
  if (number >= kTenDigits) return batch.Keep(fmt::format("{}#{}", prefix, number));
  char* const text = batch.Allocate(prefix.size() + kPrintRoom);
  char* const end = PrintInteger(kTenDigits + number, PrintText(prefix, text));
  text[prefix.size()] = '#';
  return {text, end};
}

void FillRegion(const Model& model, Range regions, Batch& batch) {
  Stream comment(1500869201, regions.begin, 2);
  for (std::int64_t key = regions.begin; key < regions.end; ++key) {
    batch.AddRow(key, model.words.regions[key], model.pool.Comment(comment, 28, 115, batch));
  }
}

void FillNation(const Model& model, Range nations, Batch& batch) {
  Stream comment(606179079, nations.begin, 2);
  for (std::int64_t key = nations.begin; key < nations.end; ++key) {
    batch.AddRow(key, model.words.nations[key], model.words.nation_regions[key],
                 model.pool.Comment(comment, 28, 115, batch));
  }
}

void FillSupplier(const Model& model, Range suppliers, Batch& batch) {
  Contacts contacts({706178559, 110356601, 884434366, 962338209}, suppliers.begin);
  Stream comment(1341315363, suppliers.begin, 2);
  Remarks remarks(suppliers.begin);
  for (std::int64_t key = suppliers.begin + 1; key <= suppliers.end; ++key) {
    const auto [address, nation, phone, balance] = contacts.Next(batch);
    batch.AddRow(key, NumberedName("Supplier", key, batch), address, nation, phone, balance,
                 remarks.Apply(model.pool.Comment(comment, 25, 100, batch), batch));
  }
}

void FillCustomer(const Model& model, Range customers, Batch& batch) {
  Contacts contacts({881155353, 1489529863, 1521138112, 298370230}, customers.begin);
  Stream segment(1140279430, customers.begin);
  Stream comment(1335826707, customers.begin, 2);
  for (std::int64_t key = customers.begin + 1; key <= customers.end; ++key) {
    const auto [address, nation, phone, balance] = contacts.Next(batch);
    batch.AddRow(key, NumberedName("Customer", key, batch), address, nation, phone, balance,
                 Pick(model.words.segments, segment), model.pool.Comment(comment, 29, 116, batch));
  }
}

}  // namespace lakemark::tpch
