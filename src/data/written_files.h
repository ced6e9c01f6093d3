#pragma once

#include <span>

#include "data/dataset.h"

/// Staged files that lakemark writes itself, from a query. `earlier` are the tables before them.
namespace lakemark {

class Workbench;

/// With its columns, and reading no rows. Throws bad input.
DatasetTable DescribeWrittenFiles(const FilesResource& resource,
                                  std::span<const DatasetTable> earlier, Workbench& workbench);

/// From the cache, or written there. The tables must be Parquet files.
DatasetTable StageWrittenFiles(const FilesResource& resource, const std::vector<Column>& columns,
                               std::span<const DatasetTable> earlier, const std::string& time_zone,
                               const Notify& notify);

}  // namespace lakemark
