#include "checker/scan/project/ExtraFlags.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::scan {

/// A name comes before any that it starts with.
static constexpr StringRef TakePaths[] = {"--include-path",
                                          "--options-file",
                                          "--pre-include",
                                          "--system-include",
                                          "--include",
                                          "-idirafter",
                                          "-imacros",
                                          "-include",
                                          "-iquote",
                                          "-isystem",
                                          "-optf",
                                          "-I",
                                          "@"};

/// A path that does not exist may be a header to look for, and is left alone.
static std::string anchorList(StringRef List, StringRef Folder) {
  SmallVector<std::string> Paths;
  for (StringRef Path : split(List, ',')) {
    std::string Anchored = joinPath(Folder, Path);
    Paths.push_back(!Path.empty() && sys::fs::exists(Anchored) ? Anchored
                                                               : Path.str());
  }
  return join(Paths, ",");
}

std::vector<std::string> anchorPaths(ArrayRef<std::string> Flags,
                                     StringRef Folder) {
  std::vector<std::string> Result;
  for (StringRef Flag : Flags) {
    StringRef Value = Flag;
    if (!Result.empty() && is_contained(TakePaths, Result.back())) {
      Result.push_back(anchorList(Value, Folder));
    } else if (any_of(TakePaths, [&](StringRef Name) {
                 return Value.consume_front(Name);
               })) {
      Value.consume_front("=");
      Result.push_back(Flag.drop_back(Value.size()).str() +
                       anchorList(Value, Folder));
    } else {
      Result.push_back(Flag.str());
    }
  }
  return Result;
}

bool namesOptionsFile(StringRef Flag) {
  return Flag.starts_with("@") || Flag.starts_with("-optf") ||
         Flag.starts_with("--options-file");
}

} // namespace cuptr::scan
