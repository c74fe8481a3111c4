// Turns files as people save them into the UTF-8 text that cuptr works on.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>

namespace cuptr {

/// Bytes as UTF-8 without a byte order mark. Lines and their endings are kept,
/// and reported columns count the bytes of this text. Reads UTF-8, UTF-16,
/// UTF-32, GBK, Shift-JIS and Latin-1; binary data is an error.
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

/// Whether decodeText would return Bytes unchanged.
bool isPlainUtf8(llvm::StringRef Bytes);

} // namespace cuptr
