// Turns files as people save them into the text that cuptr works on.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>

namespace cuptr {

/// Bytes without a byte order mark or final zeros. UTF-16 that has a mark
/// becomes UTF-8. All else stays as it is, so the result need not be valid
/// UTF-8. Reported columns count its bytes. Binary data is an error.
llvm::Expected<std::string> decodeText(llvm::StringRef Bytes);

/// A copy of a regular file's bytes. A FIFO or a device is an error and is
/// never opened. The message gives the cause and leaves the path to the caller.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readBytes(const llvm::Twine &Path);

/// readBytes, then decodeText.
llvm::Expected<std::string> readText(const llvm::Twine &Path);

/// Text in the encoding of the file Original, with its byte order mark and
/// padding. Fails unless the rest of the file would keep its very bytes.
llvm::Expected<std::string> encodeLike(llvm::StringRef Original,
                                       llvm::StringRef Text);

} // namespace cuptr
