// Standard output, or the file that -o names.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace cuptr {

class Output {
public:
  /// An empty path means standard output. A terminal gets colours. A file is
  /// left as it is until stream() is called, so it outlasts a failed scan.
  static llvm::Expected<Output> open(llvm::StringRef Path);

  llvm::raw_ostream &stream();
  /// Reports any write that failed.
  llvm::Error finish();

private:
  std::string Path;
  std::error_code Failure;
  std::unique_ptr<llvm::raw_fd_ostream> OS;
};

/// Gives the file at Path new contents, whole or not at all. It keeps its
/// permissions, and a link to it stays a link.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace cuptr
