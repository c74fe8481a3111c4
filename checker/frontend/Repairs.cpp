#include "checker/frontend/Repairs.h"

#include "checker/frontend/SourceFileSystem.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

constexpr llvm::StringLiteral SharedKeyword = "__shared__";
/// Defined in the prelude.
constexpr llvm::StringLiteral SharedStandIn = "__cuptr_sh";
static_assert(SharedKeyword.size() == SharedStandIn.size());

class SharedRestorer : public DynamicRecursiveASTVisitor {
public:
  SharedRestorer() { ShouldVisitTemplateInstantiations = true; }

  bool VisitVarDecl(VarDecl *Var) override {
    if (none_of(Var->specific_attrs<AnnotateAttr>(), [](AnnotateAttr *Note) {
          return Note->getAnnotation() == "cuptr.shared";
        }))
      return true;
    Var->dropAttr<CUDADeviceAttr>();
    Var->addAttr(CUDASharedAttr::CreateImplicit(Var->getASTContext()));
    Var->setInit(nullptr);
    return true;
  }
};

} // namespace

/// The keyword in the declaration of the variable named at Name, if it is
/// there.
static SourceLocation findSharedKeyword(const SourceManager &SM,
                                        SourceLocation Name) {
  Name = SM.getSpellingLoc(Name);
  auto [File, Offset] = SM.getDecomposedLoc(Name);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  size_t Keyword = Before.rfind(SharedKeyword);
  if (Keyword == StringRef::npos || Before.substr(Keyword).contains(';'))
    return {};
  return SM.getComposedLoc(File, Keyword);
}

/// The blank before Next, if that starts an operand which follows another.
static SourceLocation findAsmGap(const SourceManager &SM, SourceLocation Next) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Next);
  StringRef Text = SM.getBufferData(File);
  StringRef Before = Text.take_front(Offset);
  if (!Text.substr(Offset).starts_with("\"") || !Before.ends_with(" ") ||
      !Before.rtrim().ends_with(")") ||
      !Before.substr(Before.find_last_of(':')).contains("\"("))
    return {};
  return SM.getComposedLoc(File, Offset - 1);
}

void Repairs::learnFrom(const Diagnostic &Info) {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &SM = Info.getSourceManager();
  bool IsSecondOfPair = std::exchange(ExpectPreviousDeclaration, false);
  switch (Info.getID()) {
  case diag::err_shared_var_init:
    return learn(Kind::SharedKeyword, SM,
                 findSharedKeyword(SM, Info.getLocation()));
  case diag::err_expected:
    return learn(Kind::AsmComma, SM, findAsmGap(SM, Info.getLocation()));
  case diag::err_cuda_ovl_target:
    for (unsigned Target : {0, 2})
      if (CUDAFunctionTarget(Info.getRawArg(Target)) ==
          CUDAFunctionTarget::Global)
        return;
    ExpectPreviousDeclaration = true;
    return learn(Kind::FunctionName, SM, Info.getLocation());
  case diag::note_previous_declaration:
    if (IsSecondOfPair)
      learn(Kind::FunctionName, SM, Info.getLocation());
    return;
  default:
    return;
  }
}

void Repairs::learn(Kind What, const SourceManager &SM, SourceLocation Loc) {
  if (Loc.isInvalid() || Loc.isMacroID() || SM.isInSystemHeader(Loc))
    return;
  Site Found{What, SM.getFilename(Loc).str(), SM.getFileOffset(Loc)};
  if (!InForce.contains(Found))
    Learnt.insert(std::move(Found));
}

void Repairs::adopt(SourceFileSystem &Files) {
  for (const Site &New : Learnt)
    if (New.What == Kind::SharedKeyword)
      Files.patch(New.Path, New.Offset, SharedStandIn);
    else if (New.What == Kind::AsmComma)
      Files.patch(New.Path, New.Offset, ",");
  InForce.merge(Learnt);
}

bool Repairs::inForce(Kind What) const {
  return llvm::any_of(InForce, [&](const Site &S) { return S.What == What; });
}

void Repairs::beforeParse(Sema &S) const {
  if (!inForce(Kind::FunctionName))
    return;
  // Acts as `#pragma clang force_cuda_host_device` would, from the function's
  // name to the end of its declarator.
  enum { Outside, InDeclarator, AtEnd };
  S.getPreprocessor().setTokenWatcher([this, &S, State = Outside](
                                          const Token &Tok) mutable {
    if (State == AtEnd) {
      S.CUDA().PopForceHostDevice();
      State = Outside;
    }
    const SourceManager &SM = S.getSourceManager();
    SourceLocation Loc = Tok.getLocation();
    if (State == InDeclarator) {
      if (Tok.isOneOf(tok::semi, tok::l_brace))
        State = AtEnd;
    } else if (Loc.isValid() && Loc.isFileID() &&
               InForce.contains({Kind::FunctionName, SM.getFilename(Loc).str(),
                                 SM.getFileOffset(Loc)})) {
      S.CUDA().PushForceHostDevice();
      State = InDeclarator;
    }
  });
}

void Repairs::afterParse(ASTContext &Context) const {
  if (!inForce(Kind::SharedKeyword))
    return;
  SharedRestorer Restorer;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!Context.getSourceManager().isInSystemHeader(D->getLocation()))
      Restorer.TraverseDecl(D);
}

} // namespace cuptr::frontend
