// Which members of the records that several stages share go on the wire.
#pragma once

#include "checker/ir/Serialization.h"
#include "checker/scan/Parsing.h"
#include "checker/scan/Wire.h"

namespace cuptr::scan {

/// Raise this when a record that the cache holds changes its members.
constexpr unsigned RecordVersion = 2;

template <>
inline constexpr auto Members<frontend::CompileJob> =
    std::tuple(&frontend::CompileJob::File, &frontend::CompileJob::Directory,
               &frontend::CompileJob::Compiler, &frontend::CompileJob::Flags,
               &frontend::CompileJob::ExtraFlags,
               &frontend::CompileJob::SearchRoots);

template <>
inline constexpr auto Members<frontend::Shortcuts> =
    std::tuple(&frontend::Shortcuts::PrecompiledHeaders,
               &frontend::Shortcuts::Pruning, &frontend::Shortcuts::SinglePass);

template <>
inline constexpr auto Members<frontend::Problem> =
    std::tuple(&frontend::Problem::Cause, &frontend::Problem::Remedy);

template <>
inline constexpr auto Members<ParseRecord> =
    std::tuple(&ParseRecord::Status, &ParseRecord::Problems,
               &ParseRecord::Remarks, &ParseRecord::ProjectFiles,
               &ParseRecord::Summary);

template <>
inline constexpr auto Members<ModelFile> =
    std::tuple(&ModelFile::Path, &ModelFile::Text);

template <>
inline constexpr auto Members<AnalysisOptions> =
    std::tuple(&AnalysisOptions::PageableMemoryAccess,
               &AnalysisOptions::StrictAlignment, &AnalysisOptions::Models);

} // namespace cuptr::scan
