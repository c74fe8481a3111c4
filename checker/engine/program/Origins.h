// A flow-insensitive pass over every store to each pointer field and global.
// Where all of them take memory from one kind of allocator, a load that the
// interpreter knows nothing about still has that kind. This connects a
// constructor to its destructor, or `init` to `shutdown`, with no caller in
// sight.
#pragma once

#include "checker/engine/program/Program.h"

namespace cuptr::engine {

struct Origin {
  const Allocation *Allocator = nullptr; ///< Null if only null is stored.
  llvm::StringRef Name;
  SourceRef Where;
  bool Interior = false; ///< It may point into the allocation.
  bool Mixed = false;    ///< Several allocators, or a writer that was not read.
};

class Origins {
public:
  explicit Origins(const Program &Whole);

  /// The origin of the pointer that a Load yields or a Call returns, if known.
  const Origin *of(const Body &Code, ir::Reg Read) const;
  /// Whether the function loads a pointer whose origin is CUDA's.
  bool loadsCudaMemory(const Entity &Function) const {
    return LoadingCudaMemory.contains(Function.HostBody);
  }

private:
  using Node = uint32_t;
  static constexpr Node Anything = 0;
  enum class Role : uint8_t { Global, Result, Parameter, Pointee, Local };
  struct Flow {
    Node From, To;
    bool Interior;
  };
  class FunctionScan;

  Node node(const void *Owner, Role Kind, uint32_t Index = 0);
  Node node(const ir::Member &Member);
  void distrustUnreadWriters();
  void solve();
  /// Frees the graph, and keeps what is known of each read.
  void conclude();

  const Program &Whole;
  std::vector<Origin> Nodes;
  std::vector<Flow> Flows;
  llvm::DenseMap<std::tuple<const void *, uint8_t, uint32_t>, Node> Numbered;
  llvm::StringMap<Node> Members;
  llvm::DenseMap<std::pair<const Body *, ir::Reg>, Node> Reads;
  llvm::DenseSet<const Body *> LoadingCudaMemory;
};

} // namespace cuptr::engine
