#include "checker/frontend/command/Command.h"

#include "llvm/Support/raw_ostream.h"
#include <memory>

// clangd installs no headers.
namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

class SymbolIndex {
public:
  virtual ~SymbolIndex();
};

namespace remote {
/// The client of a remote index would need gRPC.
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef, llvm::StringRef) {
  llvm::errs() << "cuptr-clangd cannot use a remote index\n";
  return nullptr;
}
} // namespace remote

} // namespace clang::clangd

int main(int Argc, char **Argv) {
  // clangd would look beside this executable. The user's own option comes
  // later, and wins.
  std::string ResourceDir = "--resource-dir=" + cuptr::frontend::resourceDir();
  std::vector<char *> Args(Argv, Argv + Argc + 1);
  Args.insert(Args.begin() + 1, ResourceDir.data());
  return clang::clangd::clangdMain(Argc + 1, Args.data());
}
