#include "checker/frontend/parse/SideComparison.h"

#include "checker/frontend/dialect/Workarounds.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/parse/HostView.h"
#include "checker/frontend/parse/PrecompiledLead.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// One side's tokens of a unit.
class SideReader : private ASTFrontendAction {
public:
  SideReader(const CompilerInvocation &Base, Pass Side, const UnitContext &Unit,
             IntrusiveRefCntPtr<SourceFileSystem> Files)
      : Invocation(std::make_shared<CompilerInvocation>(Base)),
        Reading(std::nullopt, Side, Dialect), Unit(Unit),
        Files(std::move(Files)) {}

  std::optional<ViewDigests> digest();
  /// False also if none of Leads is stored. One is stored for a single pass
  /// only if its own sides look alike.
  bool looksAlikeAfter(ArrayRef<Lead> Leads);

private:
  using Reader = llvm::function_ref<void(CompilerInstance &)>;
  void run(Reader Given) {
    DiagnosticConsumer Ignored;
    Read = Given;
    setInput(*Invocation, Unit.Job.File);
    Unit.Clang.run(Invocation, *this, Files, Ignored);
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return Reading.watch(CI, Unit, *Files, nullptr);
  }
  void ExecuteAction() override { Read(getCompilerInstance()); }

  std::shared_ptr<CompilerInvocation> Invocation;
  Workarounds Dialect;
  Attempt Reading;
  const UnitContext &Unit;
  IntrusiveRefCntPtr<SourceFileSystem> Files;
  Reader Read;
};

} // namespace

std::optional<ViewDigests> SideReader::digest() {
  std::optional<ViewDigests> View;
  run([&](CompilerInstance &CI) {
    View = digestHostView(CI.getPreprocessor());
  });
  return View;
}

bool SideReader::looksAlikeAfter(ArrayRef<Lead> Leads) {
  std::optional<PrecompiledLead> Stored =
      PrecompiledLead::choose(Leads, *Invocation, Reading, Unit, *Files);
  bool IsAlike = false;
  if (Stored)
    run([&](CompilerInstance &CI) {
      Preprocessor &PP = CI.getPreprocessor();
      Reading.Facts = collectFacts(PP, Reading.Macros);
      Stored->restore(CI, Reading);
      IsAlike =
          differsOnlyInDeviceCode(PP, *Reading.Facts) && Stored->wasPassed();
    });
  return IsAlike;
}

bool sidesLookAlikeToHost(const CompilerInvocation &Invocation,
                          ArrayRef<Lead> Leads, const UnitContext &Unit,
                          IntrusiveRefCntPtr<SourceFileSystem> Files) {
  const std::string Flags = Leads.empty() ? "" : Unit.Clang.keyOf(Invocation);
  auto KeyOf = [&](const Lead &Next) {
    return Flags + llvm::join(Next.Macros, " ") + Next.text();
  };
  if (any_of(Leads, [&](const Lead &Next) {
        return Unit.Options.Tallies->Unlike.has(KeyOf(Next));
      }))
    return false;
  auto Reader = [&](Pass Side) {
    return SideReader(Invocation, Side, Unit, Files);
  };
  if (Reader(Pass::Device).looksAlikeAfter(Leads))
    return true;

  const std::optional<ViewDigests> Host = Reader(Pass::Host).digest(),
                                   Device = Reader(Pass::Device).digest();
  if (!Host || !Device)
    return false;
  if (Host->Whole == Device->Whole)
    return true;
  for (const Lead &Next : Leads)
    if (const std::string &Last = Next.Includes.back().Path;
        Host->UpToEndOf.lookup(Last) != Device->UpToEndOf.lookup(Last))
      Unit.Options.Tallies->Unlike.add(KeyOf(Next));
  return false;
}

} // namespace cuptr::frontend
