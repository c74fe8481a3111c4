// The stage that turns units into IR, from the cache or in workers.
#pragma once

#include "checker/frontend/parse/Parse.h"
#include "checker/ir/Link.h"
#include "checker/scan/project/Plan.h"
#include "checker/scan/stages/Session.h"

namespace cuptr::scan {

/// What is kept in memory of a parse.
struct ParseRecord {
  FileStatus Status = FileStatus::Failed;
  std::vector<Problem> Problems;
  std::vector<std::string> Remarks, AssumedFlags;
  /// The project's files that gave it code, and those that include them. If the
  /// parse failed, the unit's parts.
  std::vector<std::string> ProjectFiles;
  /// A serialised ir::UnitSummary.
  std::string Summary;
};

struct ParsedUnit : Unit {
  ParseRecord Record;
  /// Serialised. Empty if the parse failed.
  Spill::Handle Module;

  bool failed() const { return Record.Status == FileStatus::Failed; }
};

/// Parses each of Units. CudaPath is a result of frontend::findToolkit.
std::vector<ParsedUnit> parseEach(llvm::ArrayRef<Unit> Units,
                                  llvm::StringRef CudaPath, Session &S);

/// Removes the units that turned out to be a part of another. A part of one
/// that failed stays only if it can be read alone.
void dropIncluded(std::vector<ParsedUnit> &Units);

/// Like parseEach and then dropIncluded, but spares most of the parses that
/// would be dropped.
std::vector<ParsedUnit> parseProject(llvm::ArrayRef<Unit> Units,
                                     llvm::StringRef CudaPath, Session &S);

/// Those that did not fail.
std::vector<const ParsedUnit *> readable(llvm::ArrayRef<ParsedUnit> Units);

/// What the linker needs of each of Units, none of which failed.
llvm::Expected<std::vector<ir::LinkUnit>>
linkUnitsOf(llvm::ArrayRef<const ParsedUnit *> Units);

/// The result reads its code through U and S.
llvm::Expected<ir::Module> loadModule(const ParsedUnit &U, const Session &S);

} // namespace cuptr::scan
