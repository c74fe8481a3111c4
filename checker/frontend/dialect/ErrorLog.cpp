#include "checker/frontend/dialect/ErrorLog.h"

#include "checker/frontend/dialect/Workarounds.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuptr::frontend {

bool isOnlyClangsComplaint(unsigned ID) {
  switch (ID) {
  // Inline assembly is opaque to the analysis in any case.
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_input_size:
  case diag::err_asm_invalid_output_size:
  case diag::err_asm_unknown_register_name:
  // Clang drops the qualifier and keeps the type.
  case diag::err_typecheck_invalid_restrict_invalid_pointee:
  case diag::err_typecheck_invalid_restrict_not_pointer:
  case diag::err_typecheck_invalid_restrict_not_pointer_noarg:
  // These are found in statements that are already built.
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_precedes_nonloop:
  // CCCL 3.2 has such guides. Code that needs one gets an error of its own.
  case diag::err_deduction_guide_target_attr:
    return true;
  default:
    return false;
  }
}

bool isClashOfSides(const Diagnostic &Info) {
  auto IsKernel = [&](unsigned Argument) {
    return CUDAFunctionTarget(Info.getRawArg(Argument)) ==
           CUDAFunctionTarget::Global;
  };
  return Info.getID() == diag::err_cuda_ovl_target && !IsKernel(0) &&
         !IsKernel(2);
}

bool losesCode(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error ||
      Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(Info.getID()))
    return false;
  switch (Info.getID()) {
  // What device code may not do, Clang rejects and then keeps.
  case diag::err_cuda_device_exceptions:
  case diag::err_cuda_vla:
  // These are found in statements that are already built.
  case diag::err_goto_into_protected_scope:
  case diag::err_switch_into_protected_scope:
  // A library's template that was pruned, for a library's own local type.
  case diag::err_undefined_internal_type:
    return false;
  default:
    return !isOnlyClangsComplaint(Info.getID());
  }
}

static bool isAboutUnknownName(unsigned ID) {
  return ID == diag::err_undeclared_var_use || ID == diag::err_unknown_typename;
}

static StringRef adviceFor(unsigned ID) {
  if (isAboutUnknownName(ID))
    return "define it with -D, or name its header with -include";
  if (ID == diag::err_pp_hash_error)
    return "pass the build's -D flags, or its database with -p";
  return "";
}

/// The place goes with the remedy, so that equal causes are counted together.
static Problem describe(const Diagnostic &Info) {
  SmallString<128> Cause(Info.getID() == diag::err_pp_hash_error ? "#error "
                                                                 : "");
  Info.FormatDiagnostic(Cause);
  std::string Remedy = adviceFor(Info.getID()).str();
  if (Info.hasSourceManager() && Info.getLocation().isValid()) {
    PresumedLoc Place = Info.getSourceManager().getPresumedLoc(
        Info.getLocation(), /*UseLineDirectives=*/false);
    if (Place.isValid())
      Remedy += llvm::formatv("{0}see {1}:{2}", Remedy.empty() ? "" : "; ",
                              Place.getFilename(), Place.getLine());
  }
  return {std::string(Cause), Remedy};
}

/// Host code is taken from the host pass. And where code for both sides calls
/// it, nvcc merely warns: the device cannot make that call.
static bool isAboutHostCodeInDevicePass(const FunctionDecl *Function,
                                        unsigned ID) {
  if (!Function || !Function->getLangOpts().CUDAIsDevice ||
      Function->hasAttr<CUDAGlobalAttr>())
    return false;
  return !Function->hasAttr<CUDADeviceAttr>() ||
         (Function->hasAttr<CUDAHostAttr>() && ID == diag::err_ref_bad_target);
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  Dialect.learnFrom(Level, Info);
  Signs.notice(Level, Info);
  if (Level != DiagnosticsEngine::Note)
    InError = losesCode(Level, Info);
  if (const SourceLocation Loc = Info.getLocation(); InError && Loc.isValid())
    InvolvesLibrary |= Info.getSourceManager().isInSystemHeader(Loc) ||
                       Info.getSourceManager().isInSystemMacro(Loc);
  if (Level == DiagnosticsEngine::Note) {
    if (NotesBelongToLast &&
        Info.getID() == diag::note_ovl_candidate_bad_target)
      Errors.back().CallsOtherSide = true;
    return;
  }
  if (Level == DiagnosticsEngine::Fatal && !Fatal)
    Fatal = describe(Info);

  // Those after an error that is sure to matter are of no interest.
  bool Settled = !Errors.empty() && !Errors.back().CallsOtherSide;
  const FunctionDecl *Function =
      Actions ? Actions->getCurFunctionDecl(/*AllowLambda=*/true) : nullptr;
  NotesBelongToLast = !Settled && losesCode(Level, Info) &&
                      !isAboutHostCodeInDevicePass(Function, Info.getID());
  if (NotesBelongToLast)
    Errors.push_back({describe(Info), Info.getLocation(), Function,
                      isAboutUnknownName(Info.getID())});
}

const ParseError *ErrorLog::firstError() const {
  for (const ParseError &Error : Errors) {
    // nvcc checks the calls of such a function only once it is used.
    const FunctionDecl *Function = Error.Function;
    bool NeverRuns =
        Function && !Function->isReferenced() &&
        !Function->hasAttr<CUDAGlobalAttr>() &&
        (Function->isInlined() || !Function->isExternallyVisible());
    if (!Error.CallsOtherSide || !NeverRuns)
      return &Error;
  }
  return nullptr;
}

} // namespace cuptr::frontend
