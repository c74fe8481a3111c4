// Code that Clang could not read must yield silence. Its recovery drops
// operands and whole statements, so the text decides what to forget.
#include "checker/frontend/lower/FunctionLowering.h"

#include "clang/Lex/Lexer.h"

using namespace clang;
using cuptr::ir::Op;

namespace cuptr::frontend {

bool FunctionLowering::isBroken(const Stmt *S) const {
  if (const auto *E = dyn_cast<Expr>(S); E && E->containsErrors())
    return true;
  if (Errors.empty())
    return false;
  if (const auto *Declarations = dyn_cast<DeclStmt>(S))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && (Variable->isInvalidDecl() ||
                       ModuleBuilder::isBroken(Variable->getType()) ||
                       (Variable->getInit() && isBroken(Variable->getInit()))))
        return true;
  if (const auto *Return = dyn_cast<ReturnStmt>(S);
      Return && Return->getRetValue() && isBroken(Return->getRetValue()))
    return true;
  return Errors.anyIn(S->getSourceRange());
}

void FunctionLowering::forget(Reg Pointer) {
  Code.emit({.Kind = Op::Opaque}, {}, argument(Pointer, Context.VoidPtrTy, {}));
}

void FunctionLowering::opaque(const Stmt *S) {
  if (!S)
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S);
      Name && isa<VarDecl>(Name->getDecl()))
    forget(variable(Name->getDecl(), Name->getSourceRange()).Pointer);
  else if (isa<CXXThisExpr>(S))
    forget(thisPointer(S->getSourceRange()));
  else if (!isa<UnaryExprOrTypeTraitExpr>(S))
    for (const Stmt *Child : S->children())
      opaque(Child);
}

/// The identifiers in Range, outside directives and the text that they skip.
static llvm::SetVector<StringRef> identifiersIn(SourceRange Range,
                                                bool SkipEnds,
                                                const LocationSet &Skipped,
                                                const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  llvm::SetVector<StringRef> Names;
  if (Range.isInvalid())
    return Names;
  const CharSourceRange First = Sources.getExpansionRange(Range.getBegin());
  const CharSourceRange Last = Sources.getExpansionRange(Range.getEnd());
  auto [File, Begin] =
      Sources.getDecomposedLoc(SkipEnds ? First.getEnd() : First.getBegin());
  auto [EndFile, End] =
      Sources.getDecomposedLoc(SkipEnds ? Last.getBegin() : Last.getEnd());
  bool Invalid = false;
  const StringRef Text = Sources.getBufferData(File, &Invalid);
  if (Invalid || File != EndFile || End < Begin)
    return Names;
  Lexer Scanner(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
                Text.begin(), Text.begin() + Begin, Text.end());
  bool InDirective = false;
  for (Token Next; !Scanner.LexFromRawLexer(Next) || Next.isNot(tok::eof);) {
    const unsigned Offset = Sources.getFileOffset(Next.getLocation());
    if (Offset > End || (SkipEnds && Offset == End) || Next.is(tok::eof))
      break;
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    if (Next.is(tok::raw_identifier) && !InDirective &&
        !(SkipEnds && Offset == Begin) && !Skipped.encloses(Next.getLocation()))
      Names.insert(Next.getRawIdentifier());
  }
  return Names;
}

bool FunctionLowering::isWrittenByMacro(SourceRange Range) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Range.getBegin().isMacroID() && Range.getEnd().isMacroID() &&
         Sources.getExpansionLoc(Range.getBegin()) ==
             Sources.getExpansionLoc(Range.getEnd());
}

/// Adds the identifiers that macros put within Range. False if the expansions
/// are not at hand, as in a precompiled header.
static bool addExpandedIdentifiers(SourceRange Range, const ASTContext &Context,
                                   llvm::SetVector<StringRef> &Names) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceRange Written = Sources.getExpansionRange(Range).getAsRange();
  if (!Sources.isLocalSourceLocation(Written.getBegin()))
    return false;
  const FileID File = Sources.getFileID(Written.getBegin());
  const bool IsPart =
      Range.getBegin().isMacroID() && Range.getEnd().isMacroID();
  auto StartOf = [&](unsigned Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    return SourceLocation::getFromRawEncoding(
        Entry.getOffset() |
        (Entry.isExpansion() ? ~(~SourceLocation::UIntTy{0} >> 1) : 0));
  };
  // Entries are made in the order of the text, after that of their file.
  const auto Entries = llvm::seq<unsigned>(File.getHashValue() + 1,
                                           Sources.local_sloc_entry_size());
  auto UseOf = [&](unsigned Index) {
    SourceLocation Use = Sources.getExpansionLoc(StartOf(Index));
    while (Use.isValid() && Sources.getFileID(Use) != File)
      Use = Sources.getExpansionLoc(
          Sources.getIncludeLoc(Sources.getFileID(Use)));
    return Use;
  };
  auto Next = llvm::partition_point(Entries, [&](unsigned Index) {
    // The buffers for pasted tokens have no place: what follows them has.
    while (Index + 1 < Sources.local_sloc_entry_size() &&
           !Sources.getLocalSLocEntry(Index).isExpansion())
      ++Index;
    const SourceLocation Use = UseOf(Index);
    return Use.isValid() && Use < Written.getBegin();
  });
  for (; Next != Entries.end(); ++Next) {
    const SourceLocation Start = StartOf(*Next);
    if (Start.isFileID())
      continue;
    if (const SourceLocation Use = UseOf(*Next);
        Use.isInvalid() || Written.getEnd() < Use)
      break;
    const SourceLocation Spelled = Sources.getSpellingLoc(Start);
    const auto [Buffer, Offset] = Sources.getDecomposedLoc(Spelled);
    const StringRef Text = Sources.getBufferData(Buffer);
    const unsigned Length = Sources.getFileIDSize(Sources.getFileID(Start));
    Lexer Scanner(Sources.getLocForStartOfFile(Buffer), Context.getLangOpts(),
                  Text.begin(), Text.begin() + Offset, Text.end());
    for (Token Word; Scanner.LexFromRawLexer(Word), Word.isNot(tok::eof);) {
      const unsigned Into = Sources.getFileOffset(Word.getLocation()) - Offset;
      if (Into >= Length)
        break;
      if (Word.is(tok::raw_identifier) &&
          (!IsPart ||
           Sources.isPointWithin(Start.getLocWithOffset(static_cast<int>(Into)),
                                 Range.getBegin(), Range.getEnd())))
        Names.insert(Word.getRawIdentifier());
    }
  }
  return true;
}

void FunctionLowering::unread(SourceRange Range, bool SkipEnds) {
  const bool InMacro = isWrittenByMacro(Range);
  // Between a library's statements, text is a macro that expands to nothing.
  const bool InLibrary = Current && Builder.isLibrary(Current);
  if ((InMacro || InLibrary) && SkipEnds && !Errors.anyIn(Range))
    return;
  llvm::SetVector<StringRef> Names;
  if (!InMacro)
    Names = identifiersIn(Range, SkipEnds, Skipped, Context);
  if (Names.empty() && SkipEnds && !InMacro)
    return;
  const bool UsesMacro = InMacro || llvm::any_of(Names, [&](StringRef Name) {
                           return Context.Idents.get(Name).hadMacroDefinition();
                         });
  // A macro that cannot be looked into may name anything that is in scope.
  const bool NamesAnything =
      UsesMacro &&
      !addExpandedIdentifiers(InMacro ? Range
                                      : Context.getSourceManager()
                                            .getExpansionRange(Range)
                                            .getAsRange(),
                              Context, Names);
  if (InMacro && NamesAnything)
    Names = identifiersIn(Range, /*SkipEnds=*/false, Skipped, Context);
  Arguments Reached;
  auto Reach = [&](Reg Pointer) {
    Reached.push_back(argument(Pointer, Context.VoidPtrTy, {}));
  };
  const DeclContext *Innermost =
      Current ? cast<DeclContext>(Current) : Context.getTranslationUnitDecl();
  for (const StringRef Name : Names) {
    Builder.Module.UnreadNames.push_back({Name.str(), Builder.loc(Range)});
    const IdentifierInfo &Identifier = Context.Idents.get(Name);
    for (const DeclContext *Scope = Innermost; Scope;
         Scope = Scope->getParent())
      if (Scope->isLookupContext())
        for (const NamedDecl *Found : Scope->lookup(&Identifier))
          if (const auto *Global = dyn_cast<VarDecl>(Found);
              Global && !Global->isTemplated() && !Builder.isLibrary(Global))
            Reach(variable(Global, {}).Pointer);
  }
  auto ReachIfNamed = [&](const ValueDecl *Variable) {
    if (NamesAnything ||
        (Variable->getIdentifier() && Names.contains(Variable->getName())))
      Reach(variable(Variable, {}).Pointer);
  };
  for (const ValueDecl *Variable : llvm::make_first_range(Locals))
    ReachIfNamed(Variable);
  for (const ValueDecl *Variable : llvm::make_first_range(Provided))
    ReachIfNamed(Variable);
  if (Self != ir::None) {
    Reach(Self);
    // The object may be a member of another, whose other members are safe.
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current);
        Method && !Method->getParent()->isPolymorphic() &&
        !Method->getParent()->isLambda())
      Reached.back().Lowered.Extent =
          Builder.sizeOf(Context.getCanonicalTagType(Method->getParent()));
  }
  Code.emit({.Kind = Op::Opaque, .Sub = 1}, Range, Reached);
}

} // namespace cuptr::frontend
