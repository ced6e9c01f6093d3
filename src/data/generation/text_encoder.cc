
#include <algorithm>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "data/generation/encoder.h"
#include "data/generation/pen.h"

namespace lakemark {
namespace {

// A chunk stays in the core's own cache from its printing to its hashing and writing.
constexpr std::int64_t kChunkBytes = 256 << 10;

// Every field ends with a bar, and nothing is quoted.
struct Tbl {
  static constexpr char kSeparator = '|';
  static constexpr bool kDropsEmptyFractions = true;

  static std::string Header(const GeneratedTable& /*table*/) { return {}; }
  static char* Print(std::string_view text, char* out) { return PrintText(text, out); }
  static char* EndRow(char* out) { return PrintText("\n", out); }
};

// Bars stand only between the fields.
struct Bars : Tbl {
  static char* EndRow(char* out) { return PrintText("\n", out - 1); }
};

struct Csv {
  static constexpr char kSeparator = ',';
  static constexpr bool kDropsEmptyFractions = false;

  static std::string Header(const GeneratedTable& table) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const auto& column : table.columns) names.push_back(column.name);
    return Join(names, ",") + "\n";
  }

  static char* Print(std::string_view text, char* out) {
    const auto is_special = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; };
    if (!text.empty() && std::ranges::none_of(text, is_special)) return PrintText(text, out);
    *out++ = '"';
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
      out = PrintText("\"\"", PrintText(text.substr(0, quote), out));
      text.remove_prefix(quote + 1);
    }
    return PrintText("\"", PrintText(text, out));
  }

  // In place of the last separator.
  static char* EndRow(char* out) { return PrintText("\n", out - 1); }
};

// The buffer only ever grows, since growing it fills it with zeros.
struct ChunkText {
  std::string buffer;
  std::size_t used = 0;
};

struct Field {
  TypeKind kind;
  int scale;
  std::int64_t divisor;  // Other than 1 for a decimal that is printed as an integer.
};

// For the kinds that have no printer of their own.
std::string SlowText(TypeKind kind, const GeneratedCell& cell) {
  switch (kind) {
    case TypeKind::kBoolean:
      return ToText(std::get<std::int64_t>(cell) != 0);
    case TypeKind::kTimestamp:
      return ToText(Timestamp{std::get<std::int64_t>(cell)});
    case TypeKind::kBinary:
      return ToText(Bytes{std::get<std::string_view>(cell)});
    default:
      throw Failure("a column of type {} cannot be generated", KindName(kind));
  }
}

template <typename Syntax>
class TextEncoder : public Encoder {
 public:
  explicit TextEncoder(const GeneratedTable& table) : table_(table) {
    for (const auto& [name, type, traits] : table.columns) {
      Field& field = fields_.emplace_back(type.kind, type.scale, 1);
      if (!traits.whole_in_tbl || !Syntax::kDropsEmptyFractions) continue;
      for (; field.scale > 0; --field.scale) field.divisor *= 10;
    }
  }

  std::int64_t ChunkUnits(std::int64_t /*file_units*/) const override {
    return UnitsIn(table_, kChunkBytes);
  }

  void Encode(Range units, Chunk& chunk) const override {
    if (!chunk.content.has_value()) chunk.content = ChunkText{};
    auto& text = std::any_cast<ChunkText&>(chunk.content);
    text.used = 0;
    chunk.rows = ForEachBatch(table_, units, [&](const Batch& batch) {
      // An escaped byte takes at most two.
      const std::size_t room = batch.rows() * fields_.size() * kPrintRoom + 2 * batch.text_bytes();
      if (text.buffer.size() < text.used + room) text.buffer.resize(text.used + room);
      text.used = PrintRows(batch, &text.buffer[text.used]) - text.buffer.data();
    });
  }

  void WriteHeader(OutputFile& file) override { file.Write(Syntax::Header(table_)); }

  void WriteChunk(Chunk& chunk, OutputFile& file) override {
    const auto& text = std::any_cast<const ChunkText&>(chunk.content);
    file.Write({text.buffer.data(), text.used});
  }

 private:
  [[gnu::flatten]] char* PrintRows(const Batch& batch, char* out) const {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const GeneratedCell* cell = batch.row(row).data();
      for (const Field& field : fields_) {
        if (!std::holds_alternative<Null>(*cell)) out = Print(field, *cell, out);
        *out++ = Syntax::kSeparator;
        ++cell;
      }
      out = Syntax::EndRow(out);
    }
    return out;
  }

  char* Print(const Field& field, const GeneratedCell& cell, char* out) const {
    switch (field.kind) {
      case TypeKind::kInteger:
      case TypeKind::kBigint:
        return PrintInteger(std::get<std::int64_t>(cell), out);
      case TypeKind::kDecimal:
        if (field.scale > 0) return PrintDecimal(std::get<std::int64_t>(cell), field.scale, out);
        return PrintInteger(std::get<std::int64_t>(cell) / field.divisor, out);
      case TypeKind::kDouble:
        return PrintDouble(std::get<double>(cell), out);
      case TypeKind::kDate:
        return dates_.Print(std::get<std::int64_t>(cell), out);
      case TypeKind::kText:
        return Syntax::Print(std::get<std::string_view>(cell), out);
      default:
        return Syntax::Print(SlowText(field.kind, cell), out);
    }
  }

  const GeneratedTable& table_;
  const DatePrinter& dates_ = DatePrinter::Get();
  std::vector<Field> fields_;
};

class FileEncoder : public Encoder {
 public:
  explicit FileEncoder(const GeneratedFile& file) : file_(file) {}

  std::int64_t ChunkUnits(std::int64_t /*file_units*/) const override {
    return std::max<std::int64_t>(kChunkBytes / file_.unit_bytes, 1);
  }

  void Encode(Range units, Chunk& chunk) const override {
    if (chunk.content.type() != typeid(Pen)) chunk.content = Pen();
    auto& pen = std::any_cast<Pen&>(chunk.content);
    pen.Clear();
    chunk.rows = file_.write(units, pen);
  }

  void WriteHeader(OutputFile& file) override { file.Write(file_.header); }
  void WriteChunk(Chunk& chunk, OutputFile& file) override {
    file.Write(std::any_cast<const Pen&>(chunk.content).text());
  }
  void WriteFooter(OutputFile& file) override { file.Write(file_.footer); }

 private:
  const GeneratedFile& file_;
};

}  // namespace

std::unique_ptr<Encoder> MakeFileEncoder(const GeneratedFile& file) {
  return std::make_unique<FileEncoder>(file);
}

std::unique_ptr<Encoder> MakeBarsEncoder(const GeneratedTable& table) {
  return std::make_unique<TextEncoder<Bars>>(table);
}

std::unique_ptr<Encoder> MakeTblEncoder(const GeneratedTable& table) {
  return std::make_unique<TextEncoder<Tbl>>(table);
}

std::unique_ptr<Encoder> MakeCsvEncoder(const GeneratedTable& table) {
  return std::make_unique<TextEncoder<Csv>>(table);
}

}  // namespace lakemark
