// Decides which functions the points-to analysis reads, and how often, and
// connects calls to their callees.
#pragma once

#include "checker/engine/base/Budgets.h"
#include "checker/engine/pointsto/Boundary.h"
#include "checker/engine/pointsto/PointsTo.h"
#include "checker/engine/pointsto/Tags.h"
#include "checker/engine/pointsto/Uses.h"

namespace cuptr::engine::pointsto {

/// A clone while it is being analysed.
struct Instance {
  const Entity *Function = nullptr;
  Side Runs = Side::Host;
  Clone *Result = nullptr;
  unsigned ProjectDepth = 0, Depth = 0;
  llvm::SmallVector<NodeId, 4> Parameters;
  llvm::SmallVector<Constant, 4> Constants;
  NodeId Returned = NoNode, ResultAddress = NoNode;
  /// The registers whose pointees the interpreter will ask for.
  llvm::SmallVector<std::pair<ir::Reg, NodeId>, 4> Wanted;
  /// A store, or an allocation, which has no Address.
  struct Placement {
    ir::Reg At;
    NodeId Value, Address;
  };
  std::vector<Placement> Placements;
};

struct Argument {
  /// NoNode if it is no pointer. An object is given by its address.
  NodeId Pointer = NoNode;
  TypeRef Type;
  /// Its type before any casts, which tells what a `void *` points to.
  TypeRef Uncast;
  Constant Value;
};

struct CallSite {
  Instance *Caller = nullptr;
  ir::Reg Instruction = ir::None; ///< None if a library makes the call.
  SourceRef Where;
  llvm::SmallVector<Argument, 8> Arguments;
  TypeRef ResultType;
  NodeId Result = NoNode, ResultAddress = NoNode;
  bool IsLaunch = false;
  /// Too many for each to be analysed anew.
  bool HasManyTargets = false;
};

class Builder {
public:
  Builder(const Program &Whole, const budget::Precision &Limits, PointsTo &Out);
  /// Analyses the code that can run. False if that is over budget.
  bool solveLiveCode();
  void finish();

  const Program &Whole;
  Boundary Outsiders;
  Graph Flows;
  Uses Used{Flows};
  Tags Tagged;

  NodeId addressOf(const Entity &Global, Side From);
  /// What `cudaGetSymbolAddress` gives for the shadows that Symbol points to.
  NodeId deviceAddressOf(NodeId Symbol, const Loss *Why);
  /// Notes that Object points to objects of a small class.
  void noteObjects(llvm::StringRef Class, NodeId Object);

  void call(const CallSite &Site, const Entity &Callee);
  void callThrough(const CallSite &Site, NodeId Callee);
  void callVirtual(const CallSite &Site, const Entity &Method,
                   llvm::StringRef Key);
  /// A library calls Function. Arguments may be references to its parameters,
  /// and those past the last are unknown.
  void callFromLibrary(const CallSite &Site, const Entity &Function,
                       llvm::ArrayRef<Argument> Arguments, const Loss *Why);
  /// Code that we do not follow has the arguments, and supplies the result.
  void callUnknown(const CallSite &Site, const Loss *Why);

  std::shared_ptr<const ir::Function> codeOf(const Body &Code);
  /// A name that outlives the code that it is from.
  llvm::StringRef keepName(llvm::StringRef Name) {
    return Out.Names.insert(Name).first->getKey();
  }

  // Results.cpp
  /// Where is asked only if nothing sets the pointer.
  Pointees pointeesOf(NodeId Pointer,
                      llvm::function_ref<SourceRef()> Where = nullptr);
  const Pointees *keep(Pointees Found);
  void addVariants(const Member &Pointer, const Tag &By, Variants Found,
                   const llvm::DenseSet<const Entity *> &Readers);

private:
  /// Of Function with its callees.
  Traffic trafficOf(const Entity &Function);
  void addComputation(Instance &Of);
  bool deservesClone(const CallSite &Site, const Entity &Callee, Side Runs);
  Instance &newInstance(const Entity &Function, Side Runs);
  Instance &sharedInstance(const Entity &Function, Side Runs);
  void bind(const CallSite &Site, Instance &Callee);
  void addTarget(const CallSite &Site, const Entity *Callee);
  NodeId objectsOf(llvm::StringRef Class);
  void solve();

  // Roots.cpp
  /// Function is called from where we cannot see.
  void addRoot(const Entity &Function, const Loss *Why);
  void openToCallers(const Instance &Root, const Loss *Why);
  void addUncalled(llvm::function_ref<bool(const Entity &)> Wanted);

  const budget::Precision &Limits;
  PointsTo &Out;
  std::deque<Instance> Instances;
  size_t Scanned = 0;
  llvm::DenseMap<std::pair<const Entity *, uint8_t>, Instance *> Shared;
  llvm::DenseSet<const Entity *> Instantiated;
  llvm::DenseMap<const Entity *, Traffic> Traffics;
  std::vector<std::pair<const Entity *, const Loss *>> EscapedFunctions;
  llvm::DenseMap<const Entity *, PlaceId> GlobalPlaces;
  llvm::DenseMap<std::pair<const Entity *, uint8_t>, NodeId> GlobalAddresses;
  llvm::StringMap<NodeId> Objects;
  llvm::StringMap<std::vector<std::pair<TypeRef, const Entity *>>> Overriders;
  llvm::DenseMap<const Body *, std::shared_ptr<const ir::Function>> SmallBodies;
  llvm::DenseSet<const Body *> LargeBodies;

  // Results.cpp
  /// Writes down the solution for the instances from First on.
  void conclude(size_t First);
  void mergeClones();
  void addDestinies(Instance &Of);
  llvm::DenseMap<std::tuple<unsigned, const void *, ir::LocId, const void *,
                            const void *, const void *, uint32_t, unsigned>,
                 const Pointees *>
      Kept;
  llvm::DenseMap<const Loss *, const Loss *> KeptLosses;
};

Side sideOf(const Entity &Function, Side Caller);

/// Adds the constraints of one instance's code.
void addConstraints(Builder &Into, Instance &Of, const ir::Function &Code);

/// Adds those of a call into a library, with or without a model.
void addLibraryCall(Builder &Into, const CallSite &Site, const Entity &Callee);

/// Adds those of a call whose model has a handler for a container or a smart
/// pointer. False if it has none, or the call is not one that we understand.
bool addContainerCall(Builder &Into, const CallSite &Site, const Entity &Callee,
                      const Loss *Why);

} // namespace cuptr::engine::pointsto
