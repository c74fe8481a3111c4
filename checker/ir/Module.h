// The pointer IR: what is left of a translation unit once everything that
// cannot affect a pointer's memory, size or alignment has been dropped.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cuptr::ir {

// Indices into a module's tables. A register is the index, within its
// function, of the instruction that defines it.
using FileId = uint32_t;
using LocId = uint32_t;
using TypeId = uint32_t;
using SymbolId = uint32_t;
using FunctionId = uint32_t;
using Reg = uint32_t;
constexpr uint32_t None = ~0U;

struct File {
  std::string Path;
  bool System = false;
  LocId IncludedAt = None;
};

/// A source range as expanded: text from a macro's body stands at its use.
struct Loc {
  FileId File = 0;
  uint32_t Line = 0, Column = 0, Offset = 0, Length = 0;
  LocId Spelled = None; ///< The place in that macro's body.
};

enum class TypeKind : uint8_t {
  Other,
  Void,
  Bool,
  Int,
  Float,
  Pointer,
  Array,
  Record
};

struct Field {
  std::string Name; ///< Empty for a base class.
  uint64_t Offset = 0;
  TypeId Type = None;
};

/// A member function that library code would call, so a model has to.
struct Hook {
  enum Role : uint8_t {
    Constructor,
    CopyConstructor,
    MoveConstructor,
    Destructor,
    CallOperator,
    Allocate
  };
  Role Kind = Constructor;
  SymbolId Function = None;
};

struct Type {
  TypeKind Kind = TypeKind::Other;
  bool Signed = false;
  bool Reference = false;    ///< Pointers only.
  bool ConstPointee = false; ///< Pointers only.
  bool Trivial = true;       ///< Copied and destroyed without running code.
  bool Union = false;
  uint32_t Align = 1;
  uint64_t Size = 0; ///< Zero if unknown.
  std::string Name;  ///< As the user would write it.
  /// A record's or enumeration's qualified name, without template arguments.
  std::string Tag;
  TypeId Element = None;         ///< Of a pointer or array.
  std::vector<Field> Fields;     ///< Empty for most library classes.
  std::vector<TypeId> Arguments; ///< A library template's type arguments.
  std::vector<Hook> Hooks;
};

/// A pointer-valued data member, across all objects of its class.
struct Member {
  std::string Name; ///< "Buffer<float>::data"
  std::string Class;
  /// No code outside this translation unit and its class's methods can name it.
  bool Sealed = false;
};

enum class SymbolKind : uint8_t { Function, Variable, VTable };
enum class Linkage : uint8_t { Internal, External, Weak };
enum class Target : uint8_t { Host, Device, Both, Kernel };
enum class Storage : uint8_t {
  Host,
  Device,
  Constant,
  Managed,
  Shared,
  DynamicShared
};

struct Parameter {
  std::string Name;
  TypeId Type = None;
};

struct VirtualEntry {
  std::string Key; ///< Shared by a method and its overriders.
  SymbolId Function = None;
  uint64_t Subobject = 0; ///< Where the caller's base class lies.
  uint64_t Overrider = 0; ///< Where the function's class lies.
};

struct Symbol {
  std::string Name;      ///< As the linker sees it.
  std::string Qualified; ///< Without template arguments or inline namespaces.
  SymbolKind Kind = SymbolKind::Function;
  Linkage Link = Linkage::External;
  Target Runs = Target::Host;
  Storage Lives = Storage::Host;
  bool Defined = false;
  bool ExternC = false;
  bool Library = false; ///< Declared in a system header.
  bool Exposed = false; ///< Declared where other files can be expected to look.
  bool Const = false;
  bool Method = false;      ///< Parameters[0] is `this`.
  bool Broken = false;      ///< Its declaration or body could not be read.
  bool DynamicInit = false; ///< Its initialiser runs code before main.
  uint32_t Align = 1;
  TypeId Type = None; ///< A variable's type, or a function's result.
  LocId Loc = None;
  /// A function's body, or a variable's initialiser, as the host pass saw it.
  FunctionId Body = None;
  FunctionId DeviceBody = None; ///< If the device pass saw another.
  std::vector<Parameter> Parameters;
  std::vector<VirtualEntry> Entries;
};

/// Scalars live in registers. Records and arrays are handled by address: the
/// caller makes a by-value argument, and provides the memory for a result.
enum class Op : uint8_t {
  Const,         ///< Imm.
  Unknown,       ///< Any value of Type.
  Param,         ///< Parameter Ref.
  ResultAddress, ///< Where a record is to be returned.
  Global,        ///< The address of symbol Ref.
  String,        ///< The address of string Ref.
  Builtin,       ///< A value that the platform supplies; Sub is a Builtin.
  Begin,         ///< Local Ref comes to life, unset.
  End,           ///< Local Ref's lifetime ends.
  Local,         ///< The address of local Ref.
  Get,           ///< The value of local Ref, whose address is never taken.
  Set,           ///< Local Ref = A.
  Load,          ///< *A, assumed to be aligned to Align.
  Store,         ///< *A = B, assumed to be aligned to Align.
  Copy,          ///< Imm bytes from B (aligned to Ref) to A (aligned to Align).
  Zero,          ///< Clears Imm bytes at A.
  Field,         ///< A + Imm. Ref is the Member, if it is one.
  Index,         ///< A + B * Imm.
  Cast,          ///< A as Type.
  Binary,        ///< A and B combined; Sub is a BinaryOp.
  Compare,       ///< A and B, both of Type, compared; Sub is a Predicate.
  Call,          ///< See CallKind. B receives a record result.
  Launch,        ///< Kernel Ref, or else A. Arguments: grid, block, the rest.
  Opaque, ///< May change what its arguments reach; if Sub is 1, globals too.
  Jump,   ///< To block Ref.
  Branch, ///< To block Ref if A is not zero, else to block Imm.
  Return, ///< A, if there is one.
  Stop    ///< The path ends: exit, throw, trap.
};

enum class BinaryOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor
};
enum class Predicate : uint8_t { Eq, Ne, Lt, Le };
enum class CallKind : uint8_t {
  Direct,   ///< Function Ref.
  Indirect, ///< Function pointer A.
  Virtual   ///< Function Ref's overrider; string Imm is its VirtualEntry key.
};
/// Imm is the axis, where there is one.
enum class Builtin : uint8_t {
  ThreadIdx,
  BlockIdx,
  BlockDim,
  GridDim,
  PageableAccess
};

struct Argument {
  Reg Value = None;
  TypeId Type = None;
  LocId Loc = None;
  /// If the argument is the address of a whole object: that object's size.
  uint64_t Extent = 0;
  bool Defaulted = false; ///< Loc is then the default argument.
};

struct Instr {
  Op Kind = Op::Unknown;
  uint8_t Sub = 0;
  uint16_t Align = 1;
  TypeId Type = None;
  Reg A = None, B = None;
  uint32_t Ref = None;
  LocId Loc = None;
  uint32_t FirstArgument = 0, NumArguments = 0;
  int64_t Imm = 0;

  bool endsBlock() const { return Kind >= Op::Jump; }
};

struct LocalVariable {
  std::string Name; ///< Empty for a temporary.
  TypeId Type = None;
  uint32_t Align = 1;
  LocId Loc = None;
  bool InMemory = true; ///< Used through Local rather than Get and Set.
};

/// Blocks are in source order, so each jump to an earlier block closes a loop.
struct Function {
  SymbolId Symbol = None;
  bool ArchDependent = false; ///< Its text depends on `__CUDA_ARCH__`.
  std::vector<LocalVariable> Locals;
  std::vector<Instr> Code;
  std::vector<Argument> Arguments;
  std::vector<uint32_t> Blocks; ///< Where each starts in Code.

  llvm::ArrayRef<Argument> argumentsOf(const Instr &I) const {
    return llvm::ArrayRef(Arguments).slice(I.FirstArgument, I.NumArguments);
  }
};

struct Module {
  std::string Path; ///< The main file.
  bool QueriesPageableAccess = false;
  std::vector<File> Files;
  std::vector<Loc> Locs;
  std::vector<Type> Types;
  std::vector<Member> Members;
  std::vector<std::string> Strings;
  std::vector<Symbol> Symbols;
  std::vector<Function> Functions;
  /// Identifiers in code that could not be read, which may write to anything
  /// of that name.
  std::vector<std::string> UnreadNames;

  /// Whether code that can run on the device depends on `__CUDA_ARCH__`.
  bool needsDevicePass() const;
};

void print(const Module &M, llvm::raw_ostream &OS);

} // namespace cuptr::ir
