#include "checker/support/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuptr {

std::string prefixOf(StringRef Program) {
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

const std::string &installPrefix() {
  static const std::string Prefix =
      prefixOf(sys::fs::getMainExecutable(program_invocation_name, nullptr));
  return Prefix;
}

std::string environmentValue(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

} // namespace cuptr
