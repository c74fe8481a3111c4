// What library functions do to pointers, as data. docs/models.md has the
// format.
#pragma once

#include "checker/engine/base/Source.h"
#include "checker/engine/base/Space.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace cuptr::engine {

/// A sum of products of numbers and paths such as `*p` or `p->a.b`.
struct Formula {
  struct Factor {
    std::string Name; ///< Empty for a number.
    int64_t Number = 0;
    bool Dereferenced = false;
    std::vector<std::string> Fields;
  };
  std::vector<std::vector<Factor>> Products;

  explicit operator bool() const { return !Products.empty(); }
  /// The one path that this consists of, if it does.
  const Factor *path() const {
    return Products.size() == 1 && Products[0].size() == 1 ? &Products[0][0]
                                                           : nullptr;
  }
  bool is(llvm::StringRef Name) const { return path() && path()->Name == Name; }
};
using Formulas = std::vector<Formula>;

struct Allocation {
  Formula Into, Bytes, Pitch, Rows;
  Space Memory = Space::Unknown;
  uint32_t Align = 1;
  bool Zeroed = false;
  std::vector<std::string> ReleasedBy;
};

enum class Expectation : uint8_t { Any, Host, Device };

class LibraryCall;
using Handler = void (*)(LibraryCall &);

struct Model {
  struct ReleaseEffect {
    Formula Pointer;
    std::string As;
  };
  struct AssignEffect {
    Formula Into, Value;
  };
  struct CopyEffect {
    Formula To, From, Bytes, Kind, ToSymbol, FromSymbol, Offset, Rows, ToPitch,
        FromPitch;
    Expectation ToMemory = Expectation::Any, FromMemory = Expectation::Any;
    bool Optional = false, Direct = false;
  };
  struct FillEffect {
    Formula Pointer, Value, Bytes, Rows, Pitch;
    Expectation Memory = Expectation::Device;
    bool Direct = false;
  };
  struct SymbolEffect {
    Formula Symbol, AddressInto, SizeInto;
  };
  struct LaunchEffect {
    Formula Kernel, Params, Extra;
    Formulas Grid, Block;
  };
  struct ScalarsEffect {
    Formula Handle;
    Formulas Reads, Writes;
  };
  struct PointerModeEffect {
    Formula Handle, Device;
  };

  std::vector<std::string> Names, Params, StatusTypes;
  Formula OnlyIf, Returns, Register, Unregister, CreateHandle;
  std::optional<Allocation> Allocate;
  std::optional<ReleaseEffect> Release;
  std::optional<AssignEffect> Assign;
  std::optional<CopyEffect> Copy;
  std::optional<FillEffect> Fill;
  std::optional<SymbolEffect> Symbol;
  std::optional<LaunchEffect> Launch;
  std::optional<ScalarsEffect> Scalars;
  std::optional<PointerModeEffect> SetPointerMode;
  Formulas Reads, Writes, Atomic, DeviceReads, DeviceWrites, DeviceTables,
      Inspects, Keeps, Ignores;
  std::string HandlerName;
  Handler Run = nullptr;
  bool Deferred = false;
  /// From a user's file: it replaces even a body in the project.
  bool FromUser = false;

  /// Whether it may change, or reveal to the program, what kind memory is.
  bool registersMemory() const { return Register || !Inspects.empty(); }
  /// The position among a call's arguments of the parameter with this name.
  std::optional<size_t> position(llvm::StringRef Name,
                                 const ir::Symbol &Callee) const;
};

class Models {
public:
  /// Adds the rows of one file. An error names the file and the line.
  llvm::Error load(llvm::StringRef Text, llvm::StringRef FileName,
                   bool FromUser = true);

  const Model *find(llvm::StringRef QualifiedName) const;
  bool isStatusType(llvm::StringRef Tag) const {
    return StatusTypes.contains(Tag);
  }
  /// A name or pattern from a user's file.
  struct UserName {
    std::string Name, File;
  };
  llvm::ArrayRef<UserName> userNames() const { return UserNames; }
  /// Whether Name, which is a row's name or pattern, stands for this function.
  static bool fits(llvm::StringRef Name, llvm::StringRef QualifiedName);

  /// The name without suffixes such as `_v2`, as the user wrote it.
  static llvm::StringRef plainName(llvm::StringRef Name);

private:
  llvm::StringMap<std::shared_ptr<const Model>> Exact;
  std::vector<std::pair<llvm::GlobPattern, std::shared_ptr<const Model>>>
      Patterns;
  llvm::StringSet<> StatusTypes;
  std::vector<UserName> UserNames;
};

/// The memory that a container gets from an allocator of this type.
Space memoryOfAllocator(TypeRef Allocator);

/// Null if no handler has this name.
Handler findHandler(llvm::StringRef Name);

} // namespace cuptr::engine
