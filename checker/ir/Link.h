// Groups translation units into programs. A tree often holds many programs
// that reuse names, so a reference binds within its build target, else to the
// nearest definition by folder, and not at all if that is ambiguous.
#pragma once

#include "checker/ir/Module.h"

namespace cuptr::ir {

struct LinkName {
  std::string Name;
  std::string Qualified;
  SymbolId Symbol = None;
  bool Weak = false;
};

/// All that linking needs of a module.
struct UnitSummary {
  bool HasMain = false;
  std::vector<LinkName> Definitions;
  std::vector<LinkName> References;
  /// Strings by which the unit may look up kernels at run time.
  std::vector<std::string> KernelNames;
};

UnitSummary summarize(const Module &M);

struct LinkUnit {
  std::string Path;   ///< Absolute.
  std::string Target; ///< The build target, if a database shows one.
  bool Named = false; ///< Given as a file on the command line.
  UnitSummary Summary;
};

/// A symbol of the unit at a position in LinkedProgram::Units.
struct SymbolRef {
  uint32_t Unit = None;
  SymbolId Symbol = None;

  auto operator<=>(const SymbolRef &) const = default;
};

struct Binding {
  SymbolRef From, To;
};

struct LinkedProgram {
  /// Indices of the LinkUnits. A unit may be part of several programs.
  std::vector<uint32_t> Units;
  /// References and their definitions.
  std::vector<Binding> Bindings;
  /// References that nothing defines, and definitions of the same source name.
  std::vector<Binding> NearMisses;
  /// Second and first definitions in units known to be linked together.
  std::vector<Binding> Duplicates;
  /// How many of the last units belong to another program, and are here for the
  /// sake of what this one calls in them.
  uint32_t Borrowed = 0;
};

/// Every unit is part of one program at least.
std::vector<LinkedProgram> link(llvm::ArrayRef<LinkUnit> Units);

/// The program that consists of one module.
inline LinkedProgram singleUnitProgram() { return {.Units = {0}}; }

} // namespace cuptr::ir
