// Names data by its content.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"
#include <string>

namespace cuptr {

constexpr size_t DigestSize = 32;

/// A 128-bit hash in hexadecimal.
inline std::string digest(llvm::StringRef Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, /*LowerCase=*/true, DigestSize / 2) +
         llvm::utohexstr(Hash.low64, /*LowerCase=*/true, DigestSize / 2);
}

} // namespace cuptr
