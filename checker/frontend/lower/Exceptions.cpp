// `try`, `catch` and `throw`. An exception is its type alone: what it holds is
// unknown to the handler.
#include "checker/frontend/lower/FunctionLowering.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using cuptr::ir::Op;

namespace cuptr::frontend {

/// Empty for `...`.
static std::string nameOfException(QualType Type) {
  return Type.isNull() ? ""
                       : Type.getNonReferenceType()
                             .getCanonicalType()
                             .getUnqualifiedType()
                             .getAsString();
}

static SmallVector<std::string> typesThatCatch(QualType Thrown,
                                               const ASTContext &Context) {
  SmallVector<std::string> Names{nameOfException(Thrown)};
  if (const CXXRecordDecl *Class =
          Thrown.isNull() ? nullptr
                          : Thrown.getNonReferenceType()->getAsCXXRecordDecl();
      Class && Class->hasDefinition())
    Class->forallBases([&](const CXXRecordDecl *Base) {
      Names.push_back(nameOfException(Context.getCanonicalTagType(Base)));
      return true;
    });
  return Names;
}

static ir::Instr builtin(ir::Builtin Kind, int64_t Operand = 0) {
  return {
      .Kind = Op::Builtin, .Sub = static_cast<uint8_t>(Kind), .Imm = Operand};
}

void FunctionLowering::branchToHandlers() {
  if (Tries.empty())
    return;
  const Label Next = Code.newLabel();
  Code.branch(Code.emit(builtin(ir::Builtin::Threw)), Tries.back().Dispatch,
              Next);
  Code.place(Next);
}

void FunctionLowering::throwExpression(const CXXThrowExpr *Throw) {
  const SmallVector<std::string> Types = typesThatCatch(
      Throw->getSubExpr() ? Throw->getSubExpr()->getType() : Caught, Context);
  for (const OpenTry &Try : llvm::reverse(Tries))
    for (unsigned Index = 0; Index < Try.Statement->getNumHandlers(); ++Index) {
      const CXXCatchStmt *Handler = Try.Statement->getHandler(Index);
      if (const std::string Name = nameOfException(Handler->getCaughtType());
          Name.empty() || llvm::is_contained(Types, Name))
        return leaveTo({labelOf(Handler), Try.CleanupDepth});
    }
  Code.emit({.Kind = Op::Stop, .Ref = Builder.string(llvm::join(Types, "\n"))});
}

void FunctionLowering::tryStatement(const CXXTryStmt *Try) {
  const Label Done = Code.newLabel(), Dispatch = Code.newLabel();
  Tries.push_back({Try, Cleanups.size(), Dispatch});
  statement(Try->getTryBlock());
  Tries.pop_back();
  Code.jump(Done);

  Code.place(Dispatch);
  for (unsigned Index = 0; Index < Try->getNumHandlers(); ++Index) {
    const CXXCatchStmt *Handler = Try->getHandler(Index);
    const Label Other = Code.newLabel();
    const uint32_t Name =
        Builder.string(nameOfException(Handler->getCaughtType()));
    Code.branch(Code.emit(builtin(ir::Builtin::Catches, Name)),
                labelOf(Handler), Other);
    Code.place(Other);
  }
  if (Tries.empty())
    Code.emit({.Kind = Op::Stop});
  else
    Code.jump(Tries.back().Dispatch);

  for (unsigned Index = 0; Index < Try->getNumHandlers(); ++Index) {
    const CXXCatchStmt *Handler = Try->getHandler(Index);
    const llvm::SaveAndRestore InHandler(Caught, Handler->getCaughtType());
    Code.place(labelOf(Handler));
    statement(Handler->getHandlerBlock());
    // A constructor's or destructor's own handler throws again at its end.
    if (isa_and_nonnull<CXXConstructorDecl, CXXDestructorDecl>(Current) &&
        Current->getBody() == Try)
      Code.emit({.Kind = Op::Stop});
    else
      Code.jump(Done);
  }
  Code.place(Done);
}

} // namespace cuptr::frontend
