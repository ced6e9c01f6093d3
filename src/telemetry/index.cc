#include "telemetry/index.h"

#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <unordered_set>

#include "base/adbc.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "base/strings.h"
#include "telemetry/views.h"

namespace lakemark {
namespace {

// Eight segments of about one size become one, but the largest are left alone. So there are few,
// and the work that a new file causes has a bound.
constexpr std::size_t kSegmentsMerged = 8;
constexpr std::size_t kFilesInAFullSegment = 512;

// A file's name, size and time of change.
using Stamp = std::string;

struct SourceFile {
  fs::path file;
  Stamp stamp;
};

// A Parquet file with the rows of some of the store's. It counts once the list of those, which
// begins with its own stamp, is beside it.
struct Segment {
  fs::path file;
  std::vector<Stamp> sources;

  fs::path list() const { return fs::path(file).replace_extension(".txt"); }
  int tier() const { return (std::bit_width(sources.size()) - 1) / 3; }
};

Stamp StampOf(const fs::path& file) {
  struct stat facts{};
  stat(file.c_str(), &facts);
  const std::string_view path = file.native();
  return fmt::format("{} {} {}.{}", path.substr(path.rfind('/') + 1), facts.st_size,
                     facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec);
}

class TableIndex {
 public:
  TableIndex(const Store& store, const StoreTable& table, fs::path folder, fs::path scratch)
      : store_(store), table_(table), folder_(std::move(folder)), scratch_(std::move(scratch)) {}

  const std::vector<Segment>& Update(const std::vector<fs::path>& files) {
    std::vector<SourceFile> fresh;
    std::unordered_set<Stamp> uncovered;
    fresh.reserve(files.size());
    for (const auto& file : files) uncovered.insert(fresh.emplace_back(file, StampOf(file)).stamp);
    Load(uncovered);
    std::erase_if(fresh, [&](const SourceFile& one) { return !uncovered.contains(one.stamp); });
    if (fresh.size() > kFilesInAFullSegment) store_.Tell("indexing the store, once");
    for (std::span left(fresh); !left.empty();) {
      const std::size_t count = std::min(left.size(), kFilesInAFullSegment);
      Take(left.first(count));
      left = left.subspan(count);
    }
    while (MergeOnce()) {
    }
    std::ranges::sort(segments_, {}, [](const Segment& one) -> auto& { return one.sources[0]; });
    return segments_;
  }

 private:
  // Keeps the segments that are whole and current, and takes their sources out of `uncovered`.
  void Load(std::unordered_set<Stamp>& uncovered) {
    fs::create_directories(folder_);
    const std::vector<fs::path> present(fs::directory_iterator(folder_), {});
    std::vector<Segment> found;
    for (const auto& file : present) {
      Segment segment{file};
      if (file.extension() != ".parquet" || !fs::exists(segment.list())) continue;
      segment.sources = Split(ReadBytes(segment.list()), '\n');
      if (segment.sources.size() < 2 || segment.sources.front() != StampOf(file)) continue;
      segment.sources.erase(segment.sources.begin());
      found.push_back(std::move(segment));
    }
    // A merge that was cut short leaves its parts behind.
    std::ranges::sort(found, std::greater{}, [](const Segment& one) { return one.sources.size(); });
    std::unordered_set<std::string> kept;
    for (auto& segment : found) {
      if (!std::ranges::all_of(segment.sources, [&](auto& one) { return uncovered.contains(one); }))
        continue;
      for (const auto& source : segment.sources) uncovered.erase(source);
      kept.insert({segment.file, segment.list()});
      segments_.push_back(std::move(segment));
    }
    for (const auto& file : present) {
      if (!kept.contains(file)) fs::remove(file);
    }
  }

  // A database for each statement, since a damaged file can leave DuckDB unusable.
  void Execute(const std::string& sql) const {
    ThrowIfInterrupted();
    Connection(OpenEmbeddedDuckDb({{"temp_directory", scratch_ / "spill"}})).Execute(sql);
  }

  std::string CheckedRows(const std::vector<fs::path>& files) const {
    std::vector<std::string> casts;
    casts.reserve(table_.columns.size());
    for (const auto& [name, type] : table_.columns)
      casts.push_back(fmt::format("{0}::{1} AS {0}", QuoteName(name), DuckDbType(type)));
    return fmt::format(
        "SELECT * REPLACE ({0}) FROM ({1}) WHERE CASE WHEN {2} IS NULL THEN error('a row has no "
        "{2}') ELSE true END",
        Join(casts, ", "), ParquetRowsSql(table_, files),
        table_.is_dimension() ? table_.key : "run_id");
  }

  void Write(const std::vector<fs::path>& files, std::vector<Stamp> sources) {
    Segment segment{folder_ / (RandomId(16) + ".parquet"), std::move(sources)};
    Execute(fmt::format("COPY ({}) TO {} (FORMAT parquet)", CheckedRows(files),
                        QuoteText(segment.file.string())));
    SyncToDisk(segment.file);
    WriteAtomically(segment.list(), StampOf(segment.file) + "\n" + Join(segment.sources, "\n"));
    segments_.push_back(std::move(segment));
  }

  bool IsDamaged(const fs::path& file) const try {
    Execute(fmt::format("CREATE TABLE t AS {}", CheckedRows({file})));
    return false;
  } catch (const DriverError& error) {
    store_.Tell(store_.DescribeDamage(file, error.what()));
    return true;
  }

  void Take(std::span<const SourceFile> sources) {
    std::vector<fs::path> files;
    std::vector<Stamp> stamps;
    for (const auto& [file, stamp] : sources) {
      files.push_back(file);
      stamps.push_back(stamp);
    }
    try {
      Write(files, std::move(stamps));
    } catch (const DriverError& error) {
      if (sources.size() > 1) {
        Take(sources.first(sources.size() / 2));
        Take(sources.subspan(sources.size() / 2));
      } else if (!IsDamaged(files.front())) {
        throw Failure("{}: cannot write the store's index: {}", folder_.string(), error.what());
      }
    }
  }

  bool MergeOnce() {
    std::map<int, std::vector<Segment>> tiers;
    for (const auto& segment : segments_) {
      if (segment.sources.size() < kFilesInAFullSegment) tiers[segment.tier()].push_back(segment);
    }
    for (auto& [tier, parts] : tiers) {
      if (parts.size() < kSegmentsMerged) continue;
      std::ranges::sort(parts, {}, &Segment::sources);
      std::vector<fs::path> files;
      std::vector<Stamp> sources;
      for (const auto& part : parts) {
        files.push_back(part.file);
        sources.insert(sources.end(), part.sources.begin(), part.sources.end());
      }
      Write(files, std::move(sources));
      for (const auto& part : parts) {
        fs::remove(part.list());
        fs::remove(part.file);
        std::erase_if(segments_, [&](const Segment& one) { return one.file == part.file; });
      }
      return true;
    }
    return false;
  }

  const Store& store_;
  const StoreTable& table_;
  fs::path folder_;
  fs::path scratch_;
  std::vector<Segment> segments_;
};

void RemoveIndexesOfLostStores(const fs::path& indexes) {
  std::error_code ignored;
  for (const auto& index : fs::directory_iterator(indexes, ignored)) {
    const fs::path link = index.path() / "store";
    if (fs::is_symlink(link, ignored) && !fs::exists(link, ignored))
      fs::remove_all(index.path(), ignored);
  }
}

}  // namespace

StoreIndex::StoreIndex(Store store)
    : store_(std::move(store)),
      folder_(fs::absolute(CacheFolder()) / "indexes" /
              HashBytes(fs::weakly_canonical(store_.folder()).native()).substr(0, 16)) {}

IndexedTable StoreIndex::Open(const StoreTable& table) {
  std::error_code missing;
  if (!fs::is_directory(store_.TableFolder(table.name), missing)) return {};
  const FileLock lock = FileLock::Acquire(folder_ / "lock");
  if (!fs::is_symlink(folder_ / "store")) {
    RemoveIndexesOfLostStores(folder_.parent_path());
    fs::create_directory_symlink(fs::weakly_canonical(store_.folder()), folder_ / "store");
  }
  const auto files = store_.Files(table.name);
  IndexedTable indexed{.resumed = std::ranges::any_of(files, [](const fs::path& file) {
                         return AttemptName::Of(file).attempt > 1;
                       })};
  TableIndex index(store_, table, folder_ / table.name, held_.path());
  // Links, so that another process can merge the segments while this one reads them.
  for (const auto& segment : index.Update(files)) {
    const fs::path& link = indexed.files.emplace_back(held_.path() / segment.file.filename());
    std::error_code no_links;
    fs::create_hard_link(segment.file, link, no_links);
    if (no_links) fs::copy_file(segment.file, link, fs::copy_options::skip_existing);
  }
  return indexed;
}

}  // namespace lakemark
