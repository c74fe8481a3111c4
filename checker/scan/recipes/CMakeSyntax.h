// CMake's commands, variables and conditions.
#pragma once

#include "checker/scan/recipes/RecipeReader.h"

#include "llvm/ADT/StringMap.h"

namespace cuptr::scan::cmake {

struct Argument {
  std::string Text;
  bool IsQuoted = false;
  unsigned Line = 0;
};

struct Command {
  std::string Name; ///< In lower case.
  std::vector<Argument> Arguments;
};

std::vector<Command> parseCommands(llvm::StringRef Text);

/// How many commands there are before the one that ends the first's block.
size_t lengthOfBlock(llvm::ArrayRef<Command> Commands);

/// Of the generator expressions, keeps those that hold for a build of CUDA.
std::string withoutGenerators(std::string Text);

class Variables {
public:
  /// Nothing if it is certainly not set.
  std::optional<std::string> get(llvm::StringRef Name) const;
  void set(llvm::StringRef Name, std::string Value) {
    Values[Name] = std::move(Value);
  }
  void unset(llvm::StringRef Name) { Values.erase(Name); }

  /// Text with its references replaced, and Origin before each of its own
  /// parts.
  std::string expand(llvm::StringRef Text, llvm::StringRef Origin = "") const;
  Truth holds(llvm::ArrayRef<Argument> Condition) const;

  /// Until `project` is seen, a file above may have set any variable.
  bool IsComplete = false;

private:
  llvm::StringMap<std::string> Values;
};

} // namespace cuptr::scan::cmake
