#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "data/generation/batch.h"
#include "data/tpch/grammar.h"
#include "data/tpch/random.h"

namespace lakemark::tpch {

/// The random sentences from which every comment is cut: the same 300 MiB at any scale. One of the
/// two ways to build it must come first; both give the same text.
class TextPool {
 public:
  static constexpr std::int64_t kBytes = 300 << 20;

  /// A place in the text, from which it can be continued.
  struct Cursor {
    const Grammar::Transition& Step() {
      const auto& transition = state->Draw(random);
      state = transition.next;
      offset += transition.length;
      return transition;
    }

    const Grammar::State* state;
    Random random;
    std::uint32_t offset;  ///< 0 is the space before the first sentence.
  };

  /// Writes out all the text.
  void BuildText(int threads);
  /// Keeps only bookmarks, and writes each piece when it is asked for. For few comments that is
  /// quicker than getting 300 MiB from the system.
  void BuildBookmarks(int threads);

  /// Lives at least as long as the batch's rows.
  std::string_view Cut(std::size_t start, std::size_t length, Batch& batch) const {
    if (!text_) return Rewrite(start + 1, length, batch);
    return batch.Distant({text_.get() + start + 1, length});
  }

  /// Takes two draws.
  std::string_view Comment(Random& random, int shortest, int longest, Batch& batch) const {
    const std::int64_t start = random.Uniform(0, kBytes - longest);
    return Cut(start, random.Uniform(shortest, longest), batch);
  }

 private:
  std::string_view Rewrite(std::size_t offset, std::size_t length, Batch& batch) const;

  std::optional<Grammar> grammar_;
  std::unique_ptr<char, decltype(&std::free)> text_{nullptr, &std::free};
  std::vector<Cursor> bookmarks_;  ///< For each block of the text, a place shortly before it.
};

}  // namespace lakemark::tpch
