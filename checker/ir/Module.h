// The pointer IR: what is left of a translation unit once everything that
// cannot affect a pointer's memory, size or alignment has been dropped.
#pragma once

#include "checker/ir/FunctionTable.h"

#include "llvm/Support/raw_ostream.h"

namespace cuptr::ir {

struct File {
  std::string Path;
  bool System = false;
  LocId IncludedAt = None;
};

/// A source range as expanded: text from a macro's body stands at its use.
struct Loc {
  FileId File = 0;
  uint32_t Line = 0, Column = 0, Offset = 0, Length = 0;
  /// The place in that macro's body. There, it leads on to where each macro on
  /// the way out is used.
  LocId Spelled = None;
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
  bool Library = false; ///< A record that a system header declares.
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

/// A data member, across all objects of its class.
struct Member {
  std::string Name; ///< "Buffer<float>::data"
  TypeId Class = None, Type = None;
  /// Only this translation unit can name it.
  bool FileLocal = false;
  /// Only its class, and those derived from it, can name it.
  bool Hidden = false;
  /// If it is hidden: the methods that could write it and are defined
  /// elsewhere, as the linker names them.
  std::vector<std::string> Writers;
};

enum class SymbolKind : uint8_t { Function, Variable, VTable };
enum class Linkage : uint8_t { Internal, External, Weak };
enum class ExecutionSpace : uint8_t { Host, Device, Both, Kernel };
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
  ExecutionSpace Runs = ExecutionSpace::Host;
  Storage Lives = Storage::Host;
  bool Defined = false;
  bool ExternC = false;
  bool Library = false; ///< Declared in a system header.
  bool Exposed = false; ///< Declared where other files can be expected to look.
  bool Const = false;
  bool Method = false;      ///< Parameters[0] is `this`.
  bool Broken = false;      ///< Its declaration or body could not be read.
  bool DynamicInit = false; ///< Its initialiser runs code before main.
  bool PureVirtual = false;
  uint32_t Align = 1;
  TypeId Type = None; ///< A variable's type, or a function's result.
  LocId Loc = None;
  /// A function's body, or a variable's initialiser, as the host pass saw it.
  FunctionId Body = None;
  FunctionId DeviceBody = None; ///< From the device pass. It may be Body.
  std::vector<Parameter> Parameters;
  std::vector<VirtualEntry> Entries;
  /// Of all the above and the code, whatever their indices. See addDigests.
  uint64_t Digest = 0;
  /// For a header's static function that this unit never uses: a number that
  /// its copies in other such units have too. Otherwise zero.
  uint64_t IdleCopy = 0;
};

/// Code that we cannot follow may write to anything of this name.
struct UnreadName {
  /// An identifier in broken code, or the full name of a member that a pointer
  /// to members points to.
  std::string Name;
  LocId Loc = None;
};

struct Module {
  std::string Path; ///< The main file.
  bool QueriesPageableAccess = false;
  /// Its default stream is the per-thread one, and not the legacy one.
  bool PerThreadStreams = false;
  std::vector<File> Files;
  std::vector<Loc> Locs;
  std::vector<Type> Types;
  std::vector<Member> Members;
  std::vector<std::string> Strings;
  std::vector<Symbol> Symbols;
  std::vector<UnreadName> UnreadNames;
  FunctionTable Functions;

  /// Whether code that can run on the device depends on `__CUDA_ARCH__`.
  bool needsDevicePass() const;
};

void print(const Module &M, llvm::raw_ostream &OS);

} // namespace cuptr::ir
