// A lead that several files share, read once. Those files then get the tree,
// and all else, that they would get from its text.
#pragma once

#include "checker/frontend/headers/Lead.h"
#include "checker/frontend/parse/Attempt.h"

namespace cuptr::frontend {

class PrecompiledLead {
public:
  /// Puts the longest of Leads that is stored, or is now worth storing, on top
  /// of the layers of Invocation. What it depends on is added to Files. An
  /// attempt that only preprocesses gets one that a single pass has stored.
  static std::optional<PrecompiledLead>
  choose(llvm::ArrayRef<Lead> Leads, clang::CompilerInvocation &Invocation,
         const Attempt &For, const UnitContext &Unit, SourceFileSystem &Files);

  /// Before the parse, gives Into what it would see in the lead.
  void restore(clang::CompilerInstance &CI, Attempt &Into);
  /// After it, whether the file did start with the lead.
  bool wasPassed() const { return Passed == Of->Includes.size(); }

private:
  class Skipper;

  PrecompiledLead(const Lead &Of, const StoredPch &Pch) : Of(&Of), Pch(&Pch) {}

  const Lead *Of;
  const StoredPch *Pch;
  size_t Passed = 0;
};

} // namespace cuptr::frontend
