#include "checker/frontend/command/CompilerKind.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::frontend {

std::string programName(StringRef Program) {
  StringRef Name = sys::path::filename(Program, sys::path::Style::windows);
  Name.consume_back_insensitive(".exe");
  return Name.lower();
}

CompilerKind compilerKind(StringRef Program) {
  const std::string Name = programName(Program);
  if (Program.starts_with("-") || Program.contains(" -") ||
      fileKind(Name) != FileKind::Other ||
      is_contained({".o", ".obj", ".d"}, sys::path::extension(Name)))
    return CompilerKind::Unknown;

  // As in `x86_64-linux-gnu-g++-12`.
  SmallVector<StringRef> Parts;
  SplitString(Name, Parts, "-_.0123456789");
  auto Has = [&](std::initializer_list<StringRef> Names) {
    return any_of(Parts,
                  [&](StringRef Part) { return is_contained(Names, Part); });
  };
  if (StringRef(Name).contains("nvcc"))
    return StringRef(Name).contains("wrap") ? CompilerKind::NvccWrapper
                                            : CompilerKind::Nvcc;
  // These take the options of Microsoft's compiler, or compile nothing.
  if (Has({"cl", "tidy", "format"}))
    return CompilerKind::Unknown;
  if (Has({"clang", "clang++", "amdclang", "amdclang++", "armclang",
           "armclang++", "hipcc", "icx", "icpx"}))
    return CompilerKind::Clang;
  if (Has({"cc",      "c++",    "gcc",     "g++",    "icc",    "icpc",
           "nvc",     "nvc++",  "pgcc",    "pgc++",  "xlc",    "xlc++",
           "mpicc",   "mpicxx", "mpic++",  "mpigcc", "mpigxx", "mpiicc",
           "mpiicpc", "mpiicx", "mpiicpx", "oshcc",  "oshcxx", "oshc++"}))
    return CompilerKind::Gcc;
  return CompilerKind::Unknown;
}

} // namespace cuptr::frontend
