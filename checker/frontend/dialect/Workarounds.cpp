#include "checker/frontend/dialect/Workarounds.h"

#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/dialect/WorkaroundSites.h"
#include "checker/frontend/headers/SourceFileSystem.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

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

static bool isAboutDeclaration(unsigned ID) {
  return llvm::is_contained<unsigned>(
      {diag::err_builtin_definition, diag::err_builtin_redeclare,
       diag::err_conflicting_types, diag::err_cuda_ovl_target,
       diag::err_different_language_linkage,
       diag::err_constexpr_redecl_mismatch, diag::err_mismatched_exception_spec,
       diag::err_ovl_diff_return_type, diag::err_redefinition_different_kind,
       diag::err_static_non_static},
      ID);
}

/// Whether Name is built into Clang and is not the C library's.
static bool isCompilerBuiltin(Preprocessor &PP, StringRef Name) {
  unsigned ID = Name.empty() ? 0 : PP.getIdentifierInfo(Name)->getBuiltinID();
  return ID != 0 && !PP.getBuiltinInfo().isPredefinedLibFunction(ID);
}

/// The member that an error about a missing `template` is about.
static StringRef memberOf(const Diagnostic &Info) {
  if (Info.getID() == diag::err_template_kw_missing)
    for (unsigned Arg = 0; Arg < Info.getNumArgs(); ++Arg)
      if (Info.getArgKind(Arg) == DiagnosticsEngine::ak_identifierinfo &&
          Info.getArgIdentifier(Arg))
        return Info.getArgIdentifier(Arg)->getName();
  const bool SpansName =
      Info.getID() == diag::err_ovl_unresolvable && Info.getNumRanges() > 0;
  return wordAt(Info.getSourceManager(),
                SpansName ? Info.getRange(0).getEnd() : Info.getLocation());
}

/// The class on the left of an ambiguous operator, if one word names it in any
/// scope.
static StringRef leftClassOf(const Diagnostic &Info) {
  if (Info.getNumArgs() < 2 ||
      Info.getArgKind(1) != DiagnosticsEngine::ak_qualtype)
    return {};
  const CXXRecordDecl *Class =
      QualType::getFromOpaquePtr(reinterpret_cast<void *>(Info.getRawArg(1)))
          ->getAsCXXRecordDecl();
  if (!Class ||
      !Class->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      isa<ClassTemplateSpecializationDecl>(Class))
    return {};
  return Class->getName();
}

/// The offset of the outermost use of a macro that Loc comes from, or 0.
static size_t macroUseOf(const SourceManager &SM, SourceLocation Loc) {
  return Loc.isMacroID() ? SM.getFileOffset(SM.getExpansionLoc(Loc)) : 0;
}

/// Makes Word the next token, placed as if a macro at Loc had given it.
static void insertWord(Preprocessor &PP, StringRef Word, SourceLocation Loc) {
  auto Tokens = std::make_unique<Token[]>(1);
  Tokens[0].startToken();
  Tokens[0].setKind(tok::raw_identifier);
  PP.CreateString(Word, Tokens[0], Loc, Loc);
  PP.LookUpIdentifierInfo(Tokens[0]);
  PP.EnterTokenStream(std::move(Tokens), 1, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/false);
}

void Workarounds::learnFrom(DiagnosticsEngine::Level Level,
                            const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    LastError = 0;
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Loc = Info.getLocation();
  if (isAboutDeclaration(Info.getID()) &&
      isCompilerBuiltin(Parser->getPreprocessor(), wordAt(SM, Loc)))
    return learn(Kind::Builtin, SM, SM.getSpellingLoc(Loc), wordAt(SM, Loc));
  switch (Info.getID()) {
  case diag::err_shared_var_init:
    return learn(Kind::SharedKeyword, SM, findSharedKeyword(SM, Loc));
  case diag::err_expected:
    return learn(Kind::AsmComma, SM, findAsmGap(SM, Loc));
  case diag::err_main_arg_wrong:
  case diag::err_main_returns_nonint:
  case diag::err_main_surplus_args:
    return learn(Kind::Main, SM, SM.getSpellingLoc(Loc), "",
                 macroUseOf(SM, Loc));

  case diag::err_invalid_string_udl:
  case diag::err_ovl_no_viable_literal_operator:
  case diag::err_string_concat_mixed_suffix:
  case diag::err_unevaluated_string_udl:
    if (SourceLocation Suffix = findReservedSuffix(SM, Loc); Suffix.isValid())
      learn(Kind::LiteralSuffix, SM, Suffix, wordAt(SM, Suffix));
    return;

  // A member template that was taken for an operand shows once it is looked up.
  case diag::err_bound_member_function:
  case diag::err_ovl_unresolvable:
    if (!Parser->getSema().inTemplateInstantiation())
      return;
    [[fallthrough]];
  case diag::err_missing_dependent_template_keyword:
  case diag::err_template_kw_missing:
    return learn(Kind::MissingWord, SM,
                 findTemplateGap(SM, Loc, memberOf(Info)), "template",
                 macroUseOf(SM, Loc));

  case diag::err_ovl_ambiguous_oper_binary:
    // Another instantiation may assign to another type.
    if (StringRef Class = leftClassOf(Info);
        !Class.empty() && !Parser->getSema().inTemplateInstantiation())
      learn(Kind::MissingWord, SM, findEmptyAssignment(SM, Loc), Class,
            macroUseOf(SM, Loc));
    return;

  // With --expt-relaxed-constexpr, either side may call it.
  case diag::note_ovl_candidate_bad_target:
    if (!SM.isInSystemHeader(Loc) && isDeclaredConstexpr(SM, Loc))
      learn(Kind::FunctionName, SM, Loc);
    return;

  // What to do about these depends on the other declaration.
  case diag::err_cuda_ovl_target:
    if (!isClashOfSides(Info))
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

void Workarounds::learn(Kind What, const SourceManager &SM, SourceLocation Loc,
                        StringRef Word, size_t MacroUse) {
  if (Loc.isInvalid() || Loc.isMacroID() || SM.isInSystemHeader(Loc) ||
      SM.getFilename(Loc).empty())
    return;
  Site Found{What, SM.getFilename(Loc).str(), SM.getFileOffset(Loc), MacroUse};
  if (!InForce.contains(Found))
    Learnt.emplace(std::move(Found), Word);
}

void Workarounds::adopt(SourceFileSystem &Files) {
  for (const Site &New : llvm::make_first_range(Learnt))
    switch (New.What) {
    case Kind::SharedKeyword:
      Files.patch(New.Path, New.Offset, SharedStandIn);
      break;
    case Kind::AsmComma:
      Files.patch(New.Path, New.Offset, ",");
      break;
    case Kind::LiteralSuffix:
    case Kind::Polyfill:
      Files.patch(New.Path, New.Offset, "$");
      break;
    case Kind::Builtin:
    case Kind::FunctionName:
    case Kind::Main:
    case Kind::MissingWord:
      break;
    }
  InForce.merge(Learnt);
}

bool Workarounds::inForce(Kind What) const {
  auto First = InForce.lower_bound({What});
  return First != InForce.end() && First->first.What == What;
}

const std::string *Workarounds::inForceAt(Kind What, SourceLocation Loc) const {
  if (!inForce(What) || Loc.isInvalid())
    return nullptr;
  const SourceManager &SM = Parser->getSourceManager();
  SourceLocation Spelling = SM.getSpellingLoc(Loc);
  auto Found = InForce.find({What, SM.getFilename(Spelling).str(),
                             SM.getFileOffset(Spelling), macroUseOf(SM, Loc)});
  return Found == InForce.end() ? nullptr : &Found->second;
}

void Workarounds::defineMacros(PreprocessorOptions &Options) const {
  // A `$` ends the literal, and starts another name for the macro.
  for (const auto &[Where, Word] : InForce)
    if (Where.What == Kind::LiteralSuffix)
      Options.addMacroDef("$" + Word.substr(1) + "=" + Word);
}

void Workarounds::beforeParse(CompilerInstance &CI) {
  Parser = &CI;
  Launches = {};
  Declarator = {};
  Preprocessor &PP = CI.getPreprocessor();
  for (const auto &[Where, Word] : InForce)
    if (Where.What == Kind::Builtin)
      PP.getIdentifierInfo(Word)->clearBuiltinID();
  PP.setTokenWatcher([this](const Token &Tok) {
    relaxDeclarator(Tok);
    supplyWord(Tok);
  });
}

/// From the place of an error to the end of the declarator, acts as `#pragma
/// clang force_cuda_host_device` would, or as `-ffreestanding`, under which
/// `main` is like any function.
void Workarounds::relaxDeclarator(const Token &Tok) {
  SemaCUDA &Cuda = Parser->getSema().CUDA();
  LangOptions &Options = Parser->getLangOpts();
  if (Declarator.AtEnd) {
    if (Declarator.OnBothSides)
      Cuda.PopForceHostDevice();
    if (Declarator.Freestanding)
      Options.Freestanding = false;
    Declarator = {};
  }
  if (!Declarator.OnBothSides &&
      inForceAt(Kind::FunctionName, Tok.getLocation())) {
    Cuda.PushForceHostDevice();
    Declarator.OnBothSides = true;
  }
  if (inForceAt(Kind::Main, Tok.getLocation()))
    Options.Freestanding = Declarator.Freestanding = true;
  Declarator.AtEnd = Tok.isOneOf(tok::semi, tok::l_brace);
}

void Workarounds::supplyWord(const Token &Tok) {
  const SourceManager &SM = Parser->getSourceManager();
  // The parser has the brace by now, so the type must wait for the next parse.
  if (std::optional<BracedLaunch::Gap> Gap = Launches.add(Tok))
    learn(Kind::MissingWord, SM, SM.getSpellingLoc(Gap->After), Gap->Type,
          macroUseOf(SM, Gap->After));
  if (const std::string *Word = inForceAt(Kind::MissingWord, Tok.getLocation()))
    insertWord(Parser->getPreprocessor(), *Word, Tok.getLocation());
}

void Workarounds::afterParse(ASTContext &Context) const {
  if (!changeTheAst())
    return;
  SharedRestorer Restorer;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!Context.getSourceManager().isInSystemHeader(D->getLocation()))
      Restorer.TraverseDecl(D);
}

} // namespace cuptr::frontend
