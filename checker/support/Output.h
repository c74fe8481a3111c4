// Writes standard output, or a file that is replaced whole or not at all.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace cuptr {

class PendingFile;

class Output {
public:
  /// An empty path means standard output. That, a device and a pipe are written
  /// directly, and a terminal gets colours. A file stays as it is until
  /// finish() succeeds.
  static llvm::Expected<Output> open(llvm::StringRef Path);
  Output(Output &&);
  ~Output();

  llvm::raw_ostream &stream();
  /// Puts the file in place, or reports the write that failed.
  llvm::Error finish();

private:
  explicit Output(llvm::StringRef Path);

  std::string Path;
  /// One of these is set.
  std::unique_ptr<llvm::raw_fd_ostream> Direct;
  std::unique_ptr<PendingFile> File;
};

/// Gives the file at Path new contents, whole or not at all. It keeps its
/// permissions, and a link to it stays a link. LastCheck runs just before the
/// old file goes, and keeps it by failing.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes,
                        llvm::function_ref<llvm::Error()> LastCheck = nullptr);

} // namespace cuptr
