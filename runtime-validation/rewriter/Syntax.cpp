#include "runtime-validation/rewriter/Syntax.h"

#include "checker/support/Paths.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuptr::validation {

class Syntax::Indexer : public DynamicRecursiveASTVisitor {
public:
  explicit Indexer(Syntax &Into) : Into(Into), Sources(Into.Sources) {
    ShouldVisitTemplateInstantiations = true;
    // The instantiations of a generic lambda are in its implicit class.
    ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(Decl *D) override {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(D);
    if (!D || (Function && Function->isDefaulted()) ||
        Sources.isInSystemHeader(Sources.getExpansionLoc(D->getLocation())))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitExpr(Expr *E) override {
    if (!E->isTypeDependent() && E->getBeginLoc().isValid())
      Into.Expressions.emplace(offsetOf(E->getBeginLoc()), E);
    return true;
  }

  bool VisitCompoundStmt(CompoundStmt *Block) override {
    // A jump must not pass the initialisation of a probe.
    if (llvm::any_of(Block->body(), llvm::IsaPred<SwitchCase, LabelStmt>))
      return true;
    for (const Stmt *Next : Block->body())
      if (const auto *Statement = dyn_cast<DeclStmt>(Next))
        for (const Decl *D : Statement->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(D))
            add(Variable, Statement->getEndLoc());
    return true;
  }

  bool VisitCXXForRangeStmt(CXXForRangeStmt *Loop) override {
    if (const auto *Body = dyn_cast<CompoundStmt>(Loop->getBody()))
      add(Loop->getLoopVariable(), Body->getLBracLoc());
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    add(Function, {});
    if (const auto *Body = dyn_cast_or_null<CompoundStmt>(
            Function->doesThisDeclarationHaveABody() ? Function->getBody()
                                                     : nullptr))
      for (const ParmVarDecl *Parameter : Function->parameters())
        add(Parameter, Body->getLBracLoc());
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->isFileVarDecl() && !Variable->isStaticDataMember() &&
        !Variable->getDescribedVarTemplate() &&
        !isa<VarTemplateSpecializationDecl>(Variable))
      add(Variable, {});
    return true;
  }

private:
  unsigned offsetOf(SourceLocation Where) const {
    return Sources.getFileOffset(Sources.getFileLoc(Where));
  }
  void add(const DeclaratorDecl *D, SourceLocation Follows) {
    if (D->getIdentifier() && D->getLocation().isValid())
      Into.Declarations.insert({offsetOf(D->getLocation()), {D, Follows}});
  }

  Syntax &Into;
  const SourceManager &Sources;
};

Syntax::Syntax(ASTContext &Context)
    : Context(Context), Sources(Context.getSourceManager()) {
  Indexer Index(*this);
  // What was precompiled belongs to libraries.
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    Index.TraverseDecl(D);
}

const std::string &Syntax::pathOf(FileID File) const {
  auto [Known, IsNew] = Paths.try_emplace(File);
  if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
      IsNew && Entry)
    Known->second = sourcePath(Entry->getName());
  return Known->second;
}

std::set<std::string> Syntax::projectFiles(ArrayRef<std::string> Roots) const {
  std::set<std::string> Files;
  for (unsigned Index = 0; Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() || !Entry.getFile().getContentCache().OrigEntry)
      continue;
    const std::string Path = sourcePath(Entry.getFile().getName());
    const bool IsOwn =
        !SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()) ||
        llvm::any_of(Roots, [&](StringRef Root) {
          return Root != "/" && isUnder(Path, Root);
        });
    if (IsOwn && llvm::sys::fs::is_regular_file(Path))
      Files.insert(Path);
  }
  return Files;
}

/// Measures the expression as the lowering does.
bool Syntax::isAt(const Expr &E, const Anchor &At) const {
  if (!At || E.getBeginLoc().isInvalid() || E.getEndLoc().isInvalid())
    return false;
  const SourceLocation First = Sources.getFileLoc(E.getBeginLoc());
  SourceLocation Last = Sources.getFileLoc(E.getEndLoc());
  const auto [File, Offset] = Sources.getDecomposedLoc(First);
  if (Sources.getFileID(Last) != File || Last < First)
    Last = First;
  const unsigned End =
      Sources.getFileOffset(Last) +
      Lexer::MeasureTokenLength(Last, Sources, Context.getLangOpts());
  return Offset == At.Where.Offset && End == Offset + At.Where.Length &&
         pathOf(File) == sourcePath(At.Where.File) &&
         (At.Spelled.File.empty() ||
          Sources.getFileOffset(Sources.getSpellingLoc(E.getBeginLoc())) ==
              At.Spelled.Offset);
}

std::vector<const Expr *> Syntax::expressionsAt(const Anchor &At) const {
  std::vector<const Expr *> Found;
  for (const auto &[Offset, E] :
       llvm::make_range(Expressions.equal_range(At.Where.Offset)))
    if (isAt(*E, At))
      Found.push_back(E);
  return Found;
}

std::vector<const Expr *> Syntax::usesOf(const Decl &Variable) const {
  std::vector<const Expr *> Found;
  for (const auto &[Offset, E] : Expressions)
    if (const auto *Name = dyn_cast<DeclRefExpr>(E);
        Name && !Name->isNonOdrUse() &&
        declaresSameEntity(Name->getDecl(), &Variable) &&
        (Found.empty() || Found.back()->getBeginLoc() != E->getBeginLoc()))
      Found.push_back(E);
  return Found;
}

std::optional<Syntax::Stretch> Syntax::textOf(SourceRange Tokens) const {
  auto LengthOf = [&](SourceLocation Token) {
    return Lexer::MeasureTokenLength(Sources.getSpellingLoc(Token), Sources,
                                     Context.getLangOpts());
  };
  const CharSourceRange Use = Sources.getExpansionRange(Tokens);
  Stretch Result;
  CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, Context.getLangOpts());

  // Otherwise it is a part of a macro's body. Each end may come from an
  // argument or an inner macro, so climb until both are in one expansion.
  auto Climb = [&](SourceLocation Token, bool AtStart) {
    SmallVector<SourceLocation> Steps;
    while (Token.isMacroID()) {
      Steps.push_back(Token);
      if (!(AtStart ? Sources.isAtStartOfImmediateMacroExpansion(Token, &Token)
                    : Sources.isAtEndOfImmediateMacroExpansion(
                          Token.getLocWithOffset(LengthOf(Token)), &Token)))
        break;
    }
    return Steps;
  };
  if (Text.isInvalid())
    for (const SourceLocation First : Climb(Tokens.getBegin(), true))
      for (const SourceLocation Last : Climb(Tokens.getEnd(), false))
        if (Text.isInvalid() &&
            Sources.getFileID(First) == Sources.getFileID(Last)) {
          Text = CharSourceRange::getCharRange(
              Sources.getSpellingLoc(First),
              Sources.getSpellingLoc(Last).getLocWithOffset(LengthOf(Last)));
          Result.FirstLine = Sources.getPresumedLineNumber(Use.getBegin());
          Result.LastLine = Sources.getPresumedLineNumber(Use.getEnd());
        }
  if (Text.isInvalid() || Sources.isInSystemHeader(Text.getBegin()))
    return std::nullopt;

  const auto [File, Begin] = Sources.getDecomposedLoc(Text.getBegin());
  const auto [EndFile, End] = Sources.getDecomposedLoc(Text.getEnd());
  // Clang puts the hidden code of a range-for at its ':', and that of a lambda
  // at its '='.
  const StringRef Written = Sources.getBufferData(File).slice(Begin, End);
  if (File != EndFile || pathOf(File).empty() || Written.empty() ||
      Written == ":" || Written == "=")
    return std::nullopt;
  Result.Where = {pathOf(File), Begin, End};
  return Result;
}

std::optional<Insertion> Syntax::afterToken(SourceLocation Token) const {
  if (!Token.isFileID())
    return std::nullopt;
  const auto [File, Offset] = Sources.getDecomposedLoc(Token);
  return Insertion{pathOf(File), Offset + 1, Offset + 1};
}

std::optional<Insertion> Syntax::afterDeclaration(const Decl &D) const {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D);
      Function && Function->doesThisDeclarationHaveABody())
    return afterToken(D.getEndLoc());
  // Other declarators may follow before the ';'.
  int Depth = 0;
  for (SourceLocation At = Sources.getExpansionRange(D.getEndLoc()).getEnd();
       ;) {
    const std::optional<Token> Next =
        Lexer::findNextToken(At, Sources, Context.getLangOpts());
    if (!Next || Next->isOneOf(tok::eof, tok::hash))
      return std::nullopt;
    At = Next->getLocation();
    Depth += Next->is(tok::l_brace) - Next->is(tok::r_brace);
    if (Next->is(tok::semi) && Depth == 0)
      return afterToken(At);
  }
}

std::optional<Syntax::Declaration>
Syntax::declarationAt(const Anchor &At) const {
  for (const auto &[Offset, Entry] :
       llvm::make_range(Declarations.equal_range(At.Where.Offset))) {
    const auto &[D, Follows] = Entry;
    if (pathOf(Sources.getFileID(Sources.getFileLoc(D->getLocation()))) !=
        sourcePath(At.Where.File))
      continue;
    // A macro that declares the name may hold the ';' too.
    if (Follows.isInvalid() && D->getLocation().isMacroID())
      return std::nullopt;
    if (std::optional<Insertion> After =
            Follows.isValid() ? afterToken(Follows) : afterDeclaration(*D))
      return Declaration{D, *After};
  }
  return std::nullopt;
}

} // namespace cuptr::validation
