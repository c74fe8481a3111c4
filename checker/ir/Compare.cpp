#include "checker/ir/Compare.h"

#include "llvm/ADT/STLExtras.h"

namespace cuptr::ir {

static bool isSameType(const Module &M, TypeId A, TypeId B) {
  if (A == None || B == None)
    return A == B;
  const Type &X = M.Types[A], &Y = M.Types[B];
  return X.Kind == Y.Kind && X.Size == Y.Size && X.Align == Y.Align &&
         X.Signed == Y.Signed;
}

static bool isSameReference(const Module &M, const Instr &A, const Instr &B) {
  if (A.Ref == B.Ref || A.Ref == None || B.Ref == None)
    return A.Ref == B.Ref;
  switch (A.Kind) {
  case Op::String:
    return M.Strings[A.Ref] == M.Strings[B.Ref];
  case Op::Field:
    return M.Members[A.Ref].Name == M.Members[B.Ref].Name;
  case Op::Global:
  case Op::Call:
  case Op::Launch: {
    // A library's functions have a source name alone.
    const Symbol &X = M.Symbols[A.Ref], &Y = M.Symbols[B.Ref];
    return X.Name == Y.Name && X.Qualified == Y.Qualified;
  }
  default:
    return false;
  }
}

static bool isSameInstr(const Module &M, const Instr &A, const Instr &B) {
  auto Shape = [](const Instr &I) {
    return std::tuple(I.Kind, I.Sub, I.Align, I.A, I.B, I.FirstArgument,
                      I.NumArguments);
  };
  if (Shape(A) != Shape(B) || !isSameType(M, A.Type, B.Type) ||
      !isSameReference(M, A, B))
    return false;
  return A.Kind == Op::Call && CallKind(A.Sub) == CallKind::Virtual
             ? M.Strings[A.Imm] == M.Strings[B.Imm]
             : A.Imm == B.Imm;
}

bool haveSameCode(const Module &M, const Function &A, const Function &B) {
  return llvm::equal(A.Code, B.Code,
                     [&](const Instr &X, const Instr &Y) {
                       return isSameInstr(M, X, Y);
                     }) &&
         llvm::equal(A.Arguments, B.Arguments,
                     [](const Argument &X, const Argument &Y) {
                       return X.Value == Y.Value && X.Extent == Y.Extent;
                     }) &&
         llvm::equal(A.Locals, B.Locals,
                     [&](const LocalVariable &X, const LocalVariable &Y) {
                       return X.Align == Y.Align &&
                              isSameType(M, X.Type, Y.Type);
                     });
}

} // namespace cuptr::ir
