// What code outside the scan can reach.
#pragma once

#include "checker/engine/pointsto/Graph.h"

namespace cuptr::engine::pointsto {

class Boundary {
public:
  Boundary(const Program &Whole, Graph &Flows) : Whole(Whole), Flows(Flows) {}

  /// Opens what the program's unread functions can reach by their types.
  void survey();
  /// Unread code is given a value of this type.
  void open(TypeRef Given, const Loss *Why);

  // Each says why code that was not read may write or call this, or is null.
  const Loss *whyOpen(const Member &Field);
  const Loss *whyOpen(const Entity &Global);
  const Loss *whyNamedByBrokenCode(llvm::StringRef QualifiedName) const;

  /// Whether the program calls unread code, which may call back into it.
  bool hasOutsideCallers() const { return UnreadFunction; }
  bool isOpen(llvm::StringRef Class) const {
    return OpenClasses.contains(Class);
  }

private:
  void openFields(TypeRef Class, const Loss *Why, bool Writable);
  /// One file of a larger project, as in an editor.
  bool isFragment() const { return !Whole.Main && Whole.Units.size() == 1; }

  const Program &Whole;
  Graph &Flows;
  const Loss *UnreadFunction = nullptr;
  llvm::StringMap<const Loss *> OpenClasses, BrokenNames;
  llvm::StringSet<> SeenClasses;
};

} // namespace cuptr::engine::pointsto
