#include "checker/frontend/StockCommand.h"
namespace cuptr::frontend {
[[gnu::weak]] llvm::Error writeStockHeaders(llvm::StringRef) {
  return llvm::createStringError("this build has no parser");
}
[[gnu::weak]] std::vector<std::string>
stockCommand(const CompileJob &, llvm::StringRef, llvm::StringRef,
             std::vector<std::string> &) {
  return {};
}
} // namespace cuptr::frontend
