// What a function's code names, calls and moves. It is worked out once, when a
// file is parsed, so that a whole program can be surveyed without its code.
#pragma once

#include "checker/ir/Function.h"

namespace cuptr::ir {

/// No list has an item twice, and each is in the order of the code.
struct Outline {
  enum BlockKind : uint8_t {
    Plain,
    Telling, ///< It stores, launches, or casts to an aligned type.
    Stopping
  };
  using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;
  /// A call that is given the addresses of globals.
  struct CallWithGlobals {
    SymbolId Callee = None;
    std::vector<SymbolId> Arguments; ///< None for the others.
  };

  uint32_t Instructions = 0;
  std::vector<BlockKind> Blocks;
  /// The register that holds each parameter, and that one's position.
  Pairs Parameters;

  std::vector<SymbolId> Named;
  /// Those that it writes, or whose addresses go where they could be written.
  std::vector<SymbolId> Exposed;
  /// Those that it writes itself.
  std::vector<SymbolId> Assigned;

  std::vector<TypeId> Loaded, Stored, Copied;

  /// What it calls or launches by name.
  std::vector<SymbolId> Callees;
  /// Each callee with the blocks that call it, and with its arguments' types
  /// before casts.
  Pairs CallingBlocks, PassedTypes;
  std::vector<CallWithGlobals> CallsWithGlobals;
  /// The calls and launches that go through a pointer or a virtual table.
  std::vector<Reg> HiddenCalls;
  bool Launches = false;
  bool HasUnreadCode = false;
};

Outline outlineOf(const Function &Code);

/// The global that an address is computed from, by fields, indices and casts.
const Instr *rootGlobal(const Function &Code, Reg Address);

} // namespace cuptr::ir
