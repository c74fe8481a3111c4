// The probes that go around a whole launch, queued call or allocation.
#include "runtime-validation/rewriter/Placer.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cuptr::validation {

static bool namesStream(QualType Type) {
  return pointsTo(Type, "CUstream_st") ||
         pointsTo(Type, "cudaLaunchConfig_st") ||
         pointsTo(Type, "CUlaunchConfig_st");
}

/// The arguments among which a call's stream is.
static SmallVector<const Expr *> settingsOf(const Invocation &Call) {
  const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(Call.Whole);
  return Chevrons ? llvm::to_vector_of<const Expr *>(
                        Chevrons->getConfig()->arguments())
                  : Call.Arguments;
}

bool Placer::launch(const Anchor &At) {
  const std::optional<Invocation> Call = invocationAt(At);
  if (!Call)
    return false;
  StringRef When = "Now";
  for (const Expr *Next : settingsOf(*Call)) {
    const QualType Type = Next->IgnoreParenImpCasts()->getType();
    if (isOfGraph(Next))
      When = "Deferred";
    else if (When == "Now" && namesStream(Type) && wrap(Next, "STREAM"))
      When = "AtStream";
  }
  return wrap(Call->Whole, "LAUNCH", When, Insertion::Launch);
}

/// As an allocation's receiver does, or a launch's array of arguments.
static bool pointsToPointer(QualType Type) {
  return Type->isPointerType() && Type->getPointeeType()->isPointerType();
}

static bool isOfTensors(const Invocation &Call) {
  auto IsTensor = [](const Expr *E) { return E && isTensor(E->getType()); };
  return IsTensor(Call.Whole) || IsTensor(Call.Object) ||
         llvm::any_of(Call.Arguments, IsTensor);
}

bool Placer::job(const Invocation &Call, const Reading &Wanted,
                 StringRef Which) {
  // Without the operand, the probe still sees that the two are not ordered.
  for (const Expr *Argument : Call.Arguments)
    if (Tree.isAt(*Argument, Wanted.Argument) &&
        (Argument->getType()->isPointerType() ||
         Argument->getType()->isIntegerType()) &&
        !pointsToPointer(Argument->getType()))
      pointer(Argument, Wanted.Is == Reading::Rival ? "Rival" : "Pointer");
  StringRef When = isOfTensors(Call) ? "InTorchStream" : "Now";
  for (const Expr *Next : settingsOf(Call)) {
    const QualType Type = Next->IgnoreParenImpCasts()->getType();
    const bool IsHandle = pointsTo(Type, "cublasContext");
    if (When == "Now" && (IsHandle || namesStream(Type)) &&
        !isa<CXXDefaultArgExpr>(Next)) {
      if (!wrap(Next, "JOB_STREAM", formatv("{0}, {1}", Which, IsHandle).str()))
        return false;
      When = "AtStream";
    }
  }
  // cuRAND and cuFFT keep a stream that they do not tell.
  if (When == "Now" && Wanted.InOwnStream)
    return false;
  return wrap(Call.Whole, "JOB", formatv("{0}, {1}", Which, When).str(),
              Insertion::Launch);
}

bool Placer::related() {
  const std::optional<Invocation> Call = invocationAt(Of.Related);
  if (!Call || Of.OfRelated.Is == Reading::Rival)
    return Call && job(*Call, Of.OfRelated, "Earlier");
  const size_t Position = Of.OfRelated.Position;
  return Position < Call->Arguments.size() &&
         pointer(Call->Arguments[Position], "Receiver") &&
         wrap(Call->Whole, "STATUS", "", Insertion::Status);
}

bool Placer::blockOfKernel() {
  for (const Expr *E : Tree.expressionsAt(Of.Event)) {
    const Expr *Length = nullptr;
    int64_t Unit = 1;
    if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
      Length = New->getArraySize().value_or(nullptr);
      Unit = Tree.Context.getTypeSizeInChars(New->getAllocatedType())
                 .getQuantity();
    } else if (const auto *Call = dyn_cast<CallExpr>(E);
               Call && Call->getNumArgs() > 0) {
      Length = Call->getArg(0);
    } else {
      continue;
    }
    return (!Length || wrap(Length, "LENGTH", std::to_string(Unit))) &&
           wrap(E, "BLOCK", std::to_string(Length ? 0 : Unit));
  }
  return false;
}

} // namespace cuptr::validation
