#include "telemetry/store.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "telemetry/journal.h"
#include "telemetry/remote_store.h"
#include "telemetry/schema.h"

namespace lakemark {
namespace {

bool HasJournals(const Store& store) {
  std::error_code missing;
  return fs::directory_iterator(store.journals_folder(), missing) != fs::directory_iterator();
}

void RefreshOrTellWhatWaits(const Store& store) try {
  store.Refresh();
} catch (const Error& error) {
  if (!HasJournals(store)) throw;
  throw Error(error.kind(), fmt::format("{}\nresults for this store are waiting in {}",
                                        error.what(), store.journals_folder().string()));
}

void CheckVersion(const Store& store) {
  const fs::path marker = fs::path(store.location()) / kStoreMarker;
  const Json content = Json::parse(ReadBytes(store.folder() / kStoreMarker), nullptr, false);
  const Json version = content.is_object() ? content.value("format_version", Json()) : Json();
  if (!version.is_number_integer()) {
    throw BadInput("{}: this should hold the store's format_version; name another --store",
                   marker.string());
  }
  if (version > kStoreFormatVersion) {
    throw BadInput(
        "{}: the store has format {}, and this lakemark reads up to {}; upgrade lakemark",
        marker.string(), version.get<int>(), kStoreFormatVersion);
  }
}

}  // namespace

AttemptName AttemptName::Of(const fs::path& file) {
  const std::string stem = file.stem();
  const std::size_t dot = stem.rfind('.');
  const auto attempt = dot == std::string::npos ? std::nullopt : ParseInteger(stem.substr(dot + 1));
  return attempt ? AttemptName{stem.substr(0, dot), static_cast<int>(*attempt)} : AttemptName{stem};
}

std::string AttemptName::ToString() const {
  return attempt == 1 ? experiment_id : fmt::format("{}.{}", experiment_id, attempt);
}

Store Store::Open(const fs::path& where, const Notify& notify) {
  Store store(fs::absolute(where), notify);
  if (IsUrl(where.native())) {
    store.remote_ = std::make_shared<RemoteStore>(Storage::At(where));
    store.folder_ = store.remote_->mirror();
    RefreshOrTellWhatWaits(store);
  } else if (fs::exists(where) && !fs::is_directory(where)) {
    throw BadInput("{}: the store must be a folder or s3://bucket/prefix", where.string());
  }
  if (fs::exists(store.folder_ / kStoreMarker)) {
    CheckVersion(store);
  } else if (store.remote_ && HasJournals(store)) {
    store.Create();
  } else {
    return store;
  }
  RecoverJournals(store, notify);
  return store;
}

void Store::Create() const {
  Add(folder_ / kStoreMarker, [](const fs::path& file) {
    WriteAtomically(file, DumpJson({{"format_version", kStoreFormatVersion}}) + "\n");
  });
}

std::string Store::location() const { return remote_ ? remote_->url() : folder_.string(); }

fs::path Store::journals_folder() const {
  return remote_ ? remote_->journals_folder() : folder_ / "journal";
}

fs::path Store::answers_folder() const {
  return remote_ ? remote_->Answers() : folder_ / kAnswersFolder;
}

void Store::Refresh() const {
  if (remote_) remote_->Refresh();
}

void Store::Add(const fs::path& file, const std::function<void(const fs::path&)>& write) const {
  if (fs::exists(file)) return;
  remote_ ? remote_->Add(file, write) : write(file);
}

void Store::SendAnswers() const {
  if (remote_) remote_->SendAnswers();
}

std::vector<fs::path> Store::Files(std::string_view table) const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(TableFolder(table), missing)) {
    const std::string& name = entry.path().native();
    if (name.ends_with(".parquet")) names.push_back(name);
  }
  std::ranges::sort(names);
  return {names.begin(), names.end()};
}

std::vector<fs::path> Store::Files(std::string_view table, const std::string& id) const {
  // Without a listing, whose time would grow with the store. An attempt may lack a table's file.
  constexpr int kWidestGap = 16;
  std::vector<fs::path> files;
  for (int attempt = 1, last_seen = 0; attempt <= last_seen + kWidestGap; ++attempt) {
    fs::path file = TableFile(table, AttemptName{id, attempt}.ToString());
    if (!fs::exists(file)) continue;
    files.push_back(std::move(file));
    last_seen = attempt;
  }
  return files;
}

std::string Store::DescribeDamage(const fs::path& file, std::string_view problem) const {
  const std::string cause = ReplaceAll(problem.substr(0, problem.find('\n')), file.string(), "it");
  return fmt::format("{}/{}: the file is damaged, and is left out; restore it or remove it ({})",
                     location(), file.lexically_relative(folder_).string(), cause);
}

void Store::Tell(const std::string& message) const {
  if (told_->insert(message).second) notify_(message);
}

std::vector<std::string> Store::ExtensionTables() const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder_, missing)) {
    if (std::string name = entry.path().filename(); IsExtensionTable(name)) {
      names.push_back(std::move(name));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace lakemark
