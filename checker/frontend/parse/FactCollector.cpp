#include "checker/frontend/parse/FactCollector.h"

#include "checker/frontend/command/CompilerMacros.h"
#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/lower/Lower.h"
#include "checker/frontend/parse/ConditionCallbacks.h"
#include "checker/frontend/parse/Offloading.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// Stands between the diagnostics engine and its consumer.
class ErrorWatcher : public DiagnosticConsumer {
public:
  ErrorWatcher(DiagnosticsEngine &Engine, std::shared_ptr<ParseFacts> Facts)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        Facts(std::move(Facts)) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Options, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }
  void clear() override { Next.clear(); }
  bool IncludeInDiagnosticCounts() const override {
    return Next.IncludeInDiagnosticCounts();
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    bool IsNote = Level == DiagnosticsEngine::Note;
    if (!IsNote)
      InError = losesCode(Level, Info);
    if (InError && (!IsNote || isPointOfInstantiation(Info.getID())) &&
        Info.getLocation().isValid())
      Facts->Errors.push_back(Info.getLocation());
    Next.HandleDiagnostic(Level, Info);
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

private:
  static bool isPointOfInstantiation(unsigned ID) {
    return llvm::is_contained<unsigned>(
        {diag::note_default_arg_instantiation_here,
         diag::note_default_function_arg_instantiation_here,
         diag::note_function_template_spec_here,
         diag::note_template_class_instantiation_here,
         diag::note_template_member_class_here,
         diag::note_template_member_function_here,
         diag::note_template_nsdmi_here,
         diag::note_template_static_data_member_def_here,
         diag::note_template_type_alias_instantiation_here,
         diag::note_template_variable_def_here},
        ID);
  }

  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  std::shared_ptr<ParseFacts> Facts;
  bool InError = false;
};

/// Follows `__CUDA_ARCH__` through conditionals and macro definitions. System
/// headers are not followed, as they may be precompiled.
class ArchWatcher : public ConditionCallbacks {
public:
  ArchWatcher(Preprocessor &PP, std::shared_ptr<ParseFacts> Facts,
              std::shared_ptr<ArchMacros> Derived)
      : PP(PP), SM(PP.getSourceManager()), Facts(std::move(Facts)),
        Derived(std::move(Derived)) {}

  void Elif(SourceLocation Loc, SourceRange Condition, ConditionValueKind Value,
            SourceLocation Start) override {
    resume(Start);
    ConditionCallbacks::Elif(Loc, Condition, Value, Start);
  }
  void Else(SourceLocation, SourceLocation Start) override { resume(Start); }
  void Endif(SourceLocation Loc, SourceLocation Start) override {
    resume(Start);
    if (SM.isInSystemHeader(Loc) || Groups.empty() || !Groups.pop_back_val())
      return;
    LastDependentEnd = Loc;
    llvm::append_values(Facts->ArchBranches, outsidePreamble(Start), Loc);
  }

  /// Comes after the callback of the directive that ends the range.
  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    if (SM.isInSystemHeader(End))
      return;
    llvm::append_values(Facts->Skipped, Range.getBegin(), End);
    if (!inDependentGroup() && End != LastDependentEnd)
      return;
    Lexer Raw = lexerAt(Range.getBegin());
    Token Tok;
    auto Next = [&] {
      Raw.LexFromRawLexer(Tok);
      return Tok.isNot(tok::eof) && Tok.getLocation() < End;
    };
    while (Next())
      if (Tok.is(tok::hash) && Tok.isAtStartOfLine() && Next() &&
          llvm::is_contained({"define", "undef"}, identifier(Tok)) && Next())
        Derived->insert(identifier(Tok));
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    changed(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    changed(Name);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (PP.isParsingIfOrElifDirective())
      return;
    auto IsDependent = [&](const Token &Tok) {
      const IdentifierInfo *Identifier = Tok.getIdentifierInfo();
      return Identifier && isDependent(Identifier->getName());
    };
    SourceLocation Loc = SM.getExpansionLoc(Name.getLocation());
    const MacroInfo &Macro = *Definition.getMacroInfo();
    // The body may name a macro that is undefined on this side.
    if (!SM.isInSystemHeader(Loc) &&
        (IsDependent(Name) || any_of(Macro.tokens(), IsDependent)))
      record(Loc);
  }

private:
  static StringRef identifier(const Token &Raw) {
    return Raw.is(tok::raw_identifier) ? Raw.getRawIdentifier() : "";
  }

  Lexer lexerAt(SourceLocation Loc) const {
    auto [File, Offset] = SM.getDecomposedLoc(Loc);
    StringRef Text = SM.getBufferData(File);
    return {SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end()};
  }

  bool isDependent(StringRef Name) const {
    return dependsOnSide(Name) || Derived->contains(Name);
  }

  bool expandsToDependent(StringRef Name, llvm::StringSet<> &Visited) const {
    if (isDependent(Name))
      return true;
    if (Name.empty() || !Visited.insert(Name).second)
      return false;
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    return Macro && any_of(Macro->tokens(), [&](const Token &Tok) {
             const IdentifierInfo *Identifier = Tok.getIdentifierInfo();
             return Identifier &&
                    expandsToDependent(Identifier->getName(), Visited);
           });
  }

  bool inDependentGroup() const { return llvm::is_contained(Groups, true); }

  void open(SourceLocation Directive) override {
    if (!SM.isInSystemHeader(Directive))
      Groups.push_back(false);
    test(Directive);
  }

  /// In the editor, the top of the main file is precompiled, and has locations
  /// of its own.
  SourceLocation outsidePreamble(SourceLocation Loc) const {
    return SM.isLoadedSourceLocation(Loc)
               ? SM.getComposedLoc(SM.getMainFileID(), SM.getFileOffset(Loc))
               : Loc;
  }

  /// Takes up a conditional that began there.
  void resume(SourceLocation Start) {
    if (Groups.empty() && SM.isLoadedSourceLocation(Start))
      open(outsidePreamble(Start));
  }

  void test(SourceLocation Directive) override {
    if (SM.isInSystemHeader(Directive) || Groups.empty())
      return;
    Lexer Raw = lexerAt(Directive);
    llvm::StringSet<> Visited;
    Token Tok;
    Raw.LexFromRawLexer(Tok);
    for (Raw.LexFromRawLexer(Tok);
         Tok.isNot(tok::eof) && !Tok.isAtStartOfLine();
         Raw.LexFromRawLexer(Tok))
      if (expandsToDependent(identifier(Tok), Visited)) {
        Groups.back() = true;
        return record(Directive);
      }
  }

  void changed(const Token &Name) {
    if (inDependentGroup() && !SM.isInSystemHeader(Name.getLocation()))
      Derived->insert(Name.getIdentifierInfo()->getName());
  }

  void record(SourceLocation Loc) {
    if (Facts->ArchDependent.empty() || Facts->ArchDependent.back() != Loc)
      Facts->ArchDependent.push_back(Loc);
  }

  Preprocessor &PP;
  const SourceManager &SM;
  std::shared_ptr<ParseFacts> Facts;
  /// For each open conditional, whether its branch depends on the architecture.
  SmallVector<bool> Groups;
  SourceLocation LastDependentEnd;
  std::shared_ptr<ArchMacros> Derived;
};

} // namespace

std::shared_ptr<ParseFacts> collectFacts(Preprocessor &PP,
                                         std::shared_ptr<ArchMacros> Macros) {
  auto Facts = std::make_shared<ParseFacts>();
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorWatcher(Engine, Facts), /*ShouldOwnClient=*/true);
  PP.addPPCallbacks(watchOffloading(PP.getSourceManager(), Facts));
  if (PP.getLangOpts().CUDA)
    PP.addPPCallbacks(
        std::make_unique<ArchWatcher>(PP, Facts, std::move(Macros)));
  return Facts;
}

} // namespace cuptr::frontend
