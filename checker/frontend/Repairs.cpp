#include "checker/frontend/Repairs.h"

#include "checker/frontend/Prelude.h"
#include "checker/frontend/SourceFileSystem.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/CharInfo.h"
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

/// Whether Name is that of a function which CUDA sources get unasked.
static bool isImplicitFunction(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Name);
  StringRef Text = SM.getBufferData(File).substr(Offset);
  if (!Text.drop_while([](char C) { return isAsciiIdentifierContinue(C); })
           .ltrim()
           .starts_with("(") ||
      Text.starts_with("operator"))
    return false;
  for (SourceLocation Loc = SM.getIncludeLoc(File); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (SM.getFilename(Loc) == minimalPrelude(Language::Cuda).front())
      return true;
  return false;
}

void Repairs::learnFrom(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    LastError = 0;
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = Info.getLocation();
  switch (Info.getID()) {
  case diag::err_shared_var_init:
    return learn(Kind::SharedKeyword, SM, findSharedKeyword(SM, Loc));
  case diag::err_expected:
    return learn(Kind::AsmComma, SM, findAsmGap(SM, Loc));

  // What to do about these depends on the other declaration.
  case diag::err_cuda_ovl_target:
    for (unsigned Target : {0, 2})
      if (CUDAFunctionTarget(Info.getRawArg(Target)) ==
          CUDAFunctionTarget::Global)
        return;
    [[fallthrough]];
  case diag::err_member_decl_does_not_match:
  case diag::err_redefinition:
    LastError = Info.getID();
    LastErrorLoc = Loc;
    return;
  case diag::note_member_def_close_match:
  case diag::note_previous_declaration:
  case diag::note_previous_definition:
    if (LastError == diag::err_redefinition) {
      if (isImplicitFunction(SM, Loc))
        learn(Kind::Polyfill, SM, LastErrorLoc);
    } else if (LastError != 0) {
      learn(Kind::FunctionName, SM, LastErrorLoc);
      learn(Kind::FunctionName, SM, Loc);
    }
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
    switch (New.What) {
    case Kind::SharedKeyword:
      Files.patch(New.Path, New.Offset, SharedStandIn);
      break;
    case Kind::AsmComma:
      Files.patch(New.Path, New.Offset, ",");
      break;
    case Kind::Polyfill:
      Files.patch(New.Path, New.Offset, "$");
      break;
    case Kind::FunctionName:
      break;
    }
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
