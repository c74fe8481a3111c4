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

/// The identifiers in Range, outside preprocessor directives.
static llvm::SetVector<StringRef>
identifiersIn(SourceRange Range, bool SkipEnds, const ASTContext &Context) {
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
        !(SkipEnds && Offset == Begin))
      Names.insert(Next.getRawIdentifier());
  }
  return Names;
}

void FunctionLowering::unread(SourceRange Range, bool SkipEnds) {
  const llvm::SetVector<StringRef> Names =
      identifiersIn(Range, SkipEnds, Context);
  if (Names.empty() && SkipEnds)
    return;
  Arguments Reached;
  auto Reach = [&](Reg Pointer) {
    Reached.push_back(argument(Pointer, Context.VoidPtrTy, {}));
  };
  // A macro may name anything that is in scope.
  bool UsesMacro = false;
  const DeclContext *Innermost =
      Current ? cast<DeclContext>(Current) : Context.getTranslationUnitDecl();
  for (const StringRef Name : Names) {
    Builder.Module.UnreadNames.push_back(Name.str());
    const IdentifierInfo &Identifier = Context.Idents.get(Name);
    UsesMacro |= Identifier.hadMacroDefinition();
    for (const DeclContext *Scope = Innermost; Scope;
         Scope = Scope->getParent())
      if (Scope->isLookupContext())
        for (const NamedDecl *Found : Scope->lookup(&Identifier))
          if (const auto *Global = dyn_cast<VarDecl>(Found);
              Global && !Global->isTemplated() && !Builder.isLibrary(Global))
            Reach(variable(Global, {}).Pointer);
  }
  auto ReachIfNamed = [&](const ValueDecl *Variable) {
    if (UsesMacro ||
        (Variable->getIdentifier() && Names.contains(Variable->getName())))
      Reach(variable(Variable, {}).Pointer);
  };
  for (const ValueDecl *Variable : llvm::make_first_range(Locals))
    ReachIfNamed(Variable);
  for (const ValueDecl *Variable : llvm::make_first_range(Provided))
    ReachIfNamed(Variable);
  if (Self != ir::None)
    Reach(Self);
  Code.emit({.Kind = Op::Opaque, .Sub = 1}, Range, Reached);
}

} // namespace cuptr::frontend
