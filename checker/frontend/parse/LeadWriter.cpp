#include "checker/frontend/parse/LeadWriter.h"

#include "checker/frontend/dialect/Workarounds.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/parse/LeadNotes.h"
#include "checker/frontend/parse/PrecompileAction.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class LeadAction : public PrecompileAction {
public:
  LeadAction(const Attempt &For, const UnitContext &Unit, bool Instantiates)
      : Reading(For.Goal, For.Side, Dialect), Unit(Unit),
        Files(Unit.Clang.newFileSystem()), Instantiates(Instantiates) {}

  /// Nothing if the text is fine, but its instantiations need what follows it.
  std::optional<BuiltPch> run(const CompilerInvocation &Invocation) {
    Unit.Clang.run(std::make_shared<CompilerInvocation>(Invocation), *this,
                   Files, Reading.Errors);
    Result.Inputs = Files->dependencies();
    if (!isUsable() && HasInstantiated)
      return std::nullopt;
    if (!isUsable())
      Result.Bytes.clear();
    return std::move(Result);
  }

private:
  bool isUsable() const {
    return !Reading.Errors.misreading().errors() && !Dialect.arePending() &&
           !Reading.RedefinesOwnMacro && Reading.Includes.Missing.empty() &&
           Reading.Includes.Guessed.empty();
  }
  std::unique_ptr<ASTConsumer> watch(CompilerInstance &CI) override {
    return Reading.watch(CI, Unit, *Files, [&] {
      HasInstantiated = Instantiates && isUsable();
      if (HasInstantiated)
        Reading.Postponed.instantiateLibraries(CI.getSema());
    });
  }
  void ExecuteAction() override {
    CompilerInstance &CI = getCompilerInstance();
    CI.createSema(TU_Prefix, nullptr);
    Dialect.beforeParse(CI);
    ASTFrontendAction::ExecuteAction();
  }
  std::string takeNotes(ASTWriter &Writer) override;

  Workarounds Dialect;
  Attempt Reading;
  const UnitContext &Unit;
  IntrusiveRefCntPtr<SourceFileSystem> Files;
  const bool Instantiates;
  bool HasInstantiated = false;
};

} // namespace

static LeadNotes::Locations encode(ArrayRef<SourceLocation> Locations) {
  LeadNotes::Locations Encoded;
  for (const SourceLocation Loc : Locations)
    Encoded.push_back(Loc.getRawEncoding());
  return Encoded;
}

static unsigned lineInMainFile(FileID File, const SourceManager &SM) {
  SourceLocation Loc = SM.getLocForStartOfFile(File);
  while (Loc.isValid() && !SM.isWrittenInMainFile(Loc))
    Loc = SM.getIncludeLoc(SM.getFileID(SM.getExpansionLoc(Loc)));
  return SM.getSpellingLineNumber(Loc);
}

std::string LeadAction::takeNotes(ASTWriter &Writer) {
  const CompilerInstance &CI = getCompilerInstance();
  const SourceManager &SM = CI.getSourceManager();
  const ParseFacts &Facts = *Reading.Facts;
  LeadNotes Notes{.ArchDependent = encode(Facts.ArchDependent),
                  .ArchBranches = encode(Facts.ArchBranches),
                  .Offloads = encode(Facts.Offloads),
                  .Skipped = encode(Facts.Skipped)};
  for (const auto &[Path, Digest] : Files->digests())
    Notes.Digests.push_back({Path, Digest});
  for (const auto &[File, Conditionals] : Reading.Conditionals)
    Notes.Files.push_back({SM.getLocForStartOfFile(File).getRawEncoding(),
                           lineInMainFile(File, SM), Conditionals});
  for (const StringRef Name : Reading.Macros->keys())
    Notes.ArchMacros.push_back(Name.str());
  for (const Decl *D :
       CI.getASTContext().getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile())
      forEachDefinition(*D, [&](const Decl &Next) {
        Notes.Declarations.push_back(Writer.getDeclID(&Next).getRawValue());
      });
  for (const Decl *Class : Reading.Classes)
    Notes.Classes.push_back(Writer.getDeclID(Class).getRawValue());
  return wire::encode(Notes);
}

BuiltPch precompileLead(const Lead &Text, const CompilerInvocation &Invocation,
                        const Attempt &For, const UnitContext &Unit) {
  CompilerInvocation Own = Invocation;
  Own.getLangOpts().CompilingPCH = true;
  setInput(Own, Unit.Clang.mount(Text.text()));
  if (std::optional<BuiltPch> Pch =
          LeadAction(For, Unit, /*Instantiates=*/true).run(Own))
    return std::move(*Pch);
  return *LeadAction(For, Unit, /*Instantiates=*/false).run(Own);
}

} // namespace cuptr::frontend
