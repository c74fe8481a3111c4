#include "checker/ir/Module.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuptr::ir {

bool Module::needsDevicePass() const {
  return any_of(Functions.ids(), [&](FunctionId Id) {
    return Functions.isArchDependent(Id) &&
           Symbols[Functions.symbolOf(Id)].Runs != ExecutionSpace::Host;
  });
}

static void printDetail(const Module &M, const Function &F, const Instr &I,
                        raw_ostream &OS) {
  static const char *const Binaries[] = {"+",  "-",  "*", "/", "%",
                                         "<<", ">>", "&", "|", "^"};
  static const char *const Predicates[] = {"==", "!=", "<", "<="};
  static const char *const Builtins[] = {
      "threadIdx", "blockIdx", "blockDim", "gridDim", "pageableMemoryAccess",
      "threw",     "catches"};
  switch (I.Kind) {
  case Op::Const:
  case Op::Copy:
  case Op::Zero:
  case Op::Field:
  case Op::Index:
    OS << ' ' << I.Imm;
    break;
  case Op::Param:
    OS << ' ' << I.Ref;
    break;
  case Op::Global:
  case Op::Call:
  case Op::Launch:
    if (I.Ref != None)
      OS << " @" << M.Symbols[I.Ref].Qualified;
    break;
  case Op::String:
    OS << " \"";
    OS.write_escaped(M.Strings[I.Ref]) << '"';
    break;
  case Op::Builtin:
    OS << ' ' << Builtins[I.Sub] << ' ' << I.Imm;
    break;
  case Op::Begin:
  case Op::End:
  case Op::Local:
  case Op::Get:
  case Op::Set:
    OS << " $" << F.Locals[I.Ref].Name << '.' << I.Ref;
    break;
  case Op::Binary:
    OS << ' ' << Binaries[I.Sub];
    break;
  case Op::Compare:
    OS << ' ' << Predicates[I.Sub];
    break;
  case Op::Jump:
    OS << " b" << I.Ref;
    break;
  case Op::Branch:
    OS << " b" << I.Ref << " b" << I.Imm;
    break;
  default:
    break;
  }
}

static void printInstr(const Module &M, const Function &F, Reg Index,
                       raw_ostream &OS) {
  static const char *const Names[] = {
      "const", "unknown", "param",  "result", "global", "string", "builtin",
      "begin", "end",     "local",  "get",    "set",    "load",   "store",
      "copy",  "zero",    "field",  "index",  "cast",   "binary", "compare",
      "call",  "launch",  "opaque", "jump",   "branch", "return", "stop"};
  const Instr &I = F.Code[Index];
  OS << "  %" << Index << " = " << Names[static_cast<int>(I.Kind)];
  printDetail(M, F, I, OS);
  for (Reg Operand : {I.A, I.B})
    if (Operand != None)
      OS << " %" << Operand;
  if (I.NumArguments) {
    OS << " (";
    interleaveComma(F.argumentsOf(I), OS,
                    [&](const Argument &A) { OS << '%' << A.Value; });
    OS << ')';
  }
  if (I.Type != None)
    OS << " : " << M.Types[I.Type].Name;
  if (I.Loc != None)
    OS << " ; " << M.Locs[I.Loc].Line << ':' << M.Locs[I.Loc].Column;
  OS << '\n';
}

void print(const Module &M, raw_ostream &OS) {
  static const char *const Targets[] = {"host", "device", "host device",
                                        "kernel"};
  OS << "module " << M.Path << '\n';
  for (const FunctionId Id : M.Functions.ids()) {
    const Function F = M.Functions.load(Id);
    const Symbol &S = M.Symbols[F.Symbol];
    OS << '\n'
       << (S.Kind == SymbolKind::Variable ? "initialiser"
                                          : Targets[static_cast<int>(S.Runs)])
       << " @" << S.Qualified << " ; " << S.Name << '\n';
    size_t Block = 0;
    for (Reg Index = 0; Index < F.Code.size(); ++Index) {
      if (Block < F.Blocks.size() && F.Blocks[Block] == Index)
        OS << 'b' << Block++ << ":\n";
      printInstr(M, F, Index, OS);
    }
  }
}

} // namespace cuptr::ir
