// Reads compile_commands.json. Nothing that it names is ever run.
#pragma once

#include "checker/frontend/command/CompileJob.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cuptr::scan {

struct DatabaseEntry {
  /// The flags lack the input and the output, so they suit other files too.
  frontend::CompileJob Job;
  /// The library or program that the object goes into, or empty if unknown.
  std::string Target;

  bool isCuda() const;
};

/// One entry whose directory is absolute. Arguments is not empty.
DatabaseEntry interpretCommand(llvm::StringRef Directory, llvm::StringRef File,
                               llvm::ArrayRef<std::string> Arguments);

/// The C, C++ and CUDA entries in Text, which is the database at Path.
llvm::Expected<std::vector<DatabaseEntry>> parseDatabase(llvm::StringRef Text,
                                                         llvm::StringRef Path);

/// The database that Path names, as a file or by its folder.
std::string databaseAt(llvm::StringRef Path);

llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

/// The database in Folder or its `build`, else in those of a folder above it,
/// up to Root.
std::optional<std::string> findDatabase(llvm::StringRef Folder,
                                        llvm::StringRef Root);

} // namespace cuptr::scan
