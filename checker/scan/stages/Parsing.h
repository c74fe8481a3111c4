// The stage that turns units into IR, from the cache or in workers.
#pragma once

#include "checker/frontend/parse/Parse.h"
#include "checker/ir/Link.h"
#include "checker/report/Sources.h"
#include "checker/scan/project/Plan.h"
#include "checker/scan/stages/Session.h"

namespace cuptr::scan {

struct FileDigest {
  std::string Path, Digest;
};

/// What is kept in memory of a parse.
struct ParseRecord {
  FileStatus Status = FileStatus::Failed;
  std::vector<Problem> Problems;
  std::vector<std::string> Remarks, AssumedFlags;
  /// The project's files that gave it code, and those that include them. If the
  /// parse failed, the unit's parts.
  std::vector<std::string> ProjectFiles;
  /// The project's files that the preprocessor entered, its own included.
  std::vector<std::string> IncludedFiles;
  /// If it is partial, every path in the project that was read or tried.
  std::vector<std::string> SoughtPaths;
  /// The file in which it defines `main`, or empty.
  std::string MainFile;
  /// A serialised ir::UnitSummary.
  std::string Summary;
};

struct ParsedUnit : PlannedUnit {
  ParseRecord Record;
  /// Serialised. Empty if the parse failed.
  Spill::Handle Module;

  bool failed() const { return Record.Status == FileStatus::Failed; }
  bool isFull() const { return Record.Status == FileStatus::Full; }
  /// The sources that gave it code, and the headers that it entered.
  std::vector<llvm::StringRef> coveredFiles() const;
};

/// What the parse of a project, or its shards, leave for the later stages.
struct ParsedProject : Scope {
  std::vector<ParsedUnit> Units;
  std::string WorkingDir;
  report::Sources::Reader Read;
  bool IsFromShards = false;
};

/// Parses Units, apart from those that an earlier one turns out to cover.
/// CudaPath is a result of frontend::findToolkit.
std::vector<ParsedUnit> parse(llvm::ArrayRef<PlannedUnit> Units,
                              llvm::StringRef CudaPath, Session &S);

/// Those that did not fail.
std::vector<const ParsedUnit *> readable(llvm::ArrayRef<ParsedUnit> Units);

/// What the linker needs of each of Units, none of which failed.
llvm::Expected<std::vector<ir::LinkUnit>>
linkUnitsOf(llvm::ArrayRef<const ParsedUnit *> Units);

/// The result reads its code through U and S.
llvm::Expected<ir::Module> loadModule(const ParsedUnit &U, const Session &S);

} // namespace cuptr::scan
