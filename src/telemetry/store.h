#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/progress.h"

namespace lakemark {

constexpr int kStoreFormatVersion = 1;
constexpr const char* kStoreMarker = "lakemark.json";
constexpr const char* kAnswersFolder = "answers";

class RemoteStore;

/// What an experiment's journal and files are named by: "ID", and from the second attempt "ID.2".
struct AttemptName {
  std::string experiment_id;
  int attempt = 1;

  static AttemptName Of(const fs::path& file);
  std::string ToString() const;
};

/// The folder or bucket that holds results. docs/telemetry.md describes its layout.
class Store {
 public:
  /// Publishes the journals of processes that were killed. A folder that does not exist is an empty
  /// store. Throws bad input for one that a newer lakemark wrote.
  static Store Open(const fs::path& where, const Notify& notify);

  /// Makes the folder a store, unless it is one.
  void Create() const;

  /// The absolute folder, or the URL.
  std::string location() const;
  /// Where its files can be read on this machine.
  const fs::path& folder() const { return folder_; }
  fs::path TableFolder(std::string_view table) const { return folder_ / table; }
  /// `id` is a dimension row's own, or else an `AttemptName`.
  fs::path TableFile(std::string_view table, const std::string& id) const {
    return TableFolder(table) / (id + ".parquet");
  }
  /// All of a table's files, by name.
  std::vector<fs::path> Files(std::string_view table) const;
  /// Those of one experiment, in the order of their attempts.
  std::vector<fs::path> Files(std::string_view table, const std::string& id) const;
  /// The names of the ext_ tables, sorted.
  std::vector<std::string> ExtensionTables() const;

  fs::path journals_folder() const;
  /// Changes to it reach a bucket with `SendAnswers`.
  fs::path answers_folder() const;

  /// Brings what others have added to a bucket since it was opened into view.
  void Refresh() const;
  /// Unless the store has `file`, has `write` make it, whole or not at all, at the path it is
  /// given.
  void Add(const fs::path& file, const std::function<void(const fs::path&)>& write) const;
  void SendAnswers() const;

  /// What to tell the user of one of its files that cannot be read.
  std::string DescribeDamage(const fs::path& file, std::string_view problem) const;
  /// Each message is told once.
  void Tell(const std::string& message) const;

 private:
  Store(fs::path folder, Notify notify) : folder_(std::move(folder)), notify_(std::move(notify)) {}

  fs::path folder_;
  Notify notify_;
  std::shared_ptr<std::set<std::string>> told_ = std::make_shared<std::set<std::string>>();
  std::shared_ptr<RemoteStore> remote_;  // Null for a folder.
};

}  // namespace lakemark
