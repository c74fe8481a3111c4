#pragma once
#include "llvm/Support/Error.h"
namespace cuptr::engine {
struct Models {
  llvm::Error load(llvm::StringRef, llvm::StringRef) {
    return llvm::createStringError("this build has no engine");
  }
};
} // namespace cuptr::engine
