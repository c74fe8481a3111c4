// A backward slice of the text: the statements that a finding may depend on.
// `--fix` asks whether one of them varies with the configuration, and `--diff`
// whether one was removed. Where the tokens leave a doubt, the slice grows.
#pragma once

#include "checker/finding/Finding.h"
#include "checker/report/slice/Statements.h"

#include <functional>

namespace cuptr::report {

/// Searches the slices of many findings, and skips what earlier searches have
/// cleared.
class SliceSearch {
public:
  enum Step : uint8_t { Follow, Skip, Found };
  /// Judges a statement that joins the slice. Name is the name in it that leads
  /// there, if one does.
  using Judge = std::function<Step(const Statement &, llvm::StringRef Name)>;

  SliceSearch(const Statements &Code, Judge Ask)
      : Code(Code), Ask(std::move(Ask)) {}

  /// Starts from F's trace. The variables that Operands names are the pointers
  /// at stake: any use of them counts, and of other variables only a write.
  bool finds(const Finding &F, const Location &Operands,
             llvm::StringRef AlsoName = "");

private:
  enum Kind : unsigned { Alone, WithBody, Name, Operand, Detours };
  /// For the first two kinds and the last, only the statement is set.
  using Node = std::pair<Entity, unsigned>;

  void push(Entity E, Kind K);
  void reach(const Statement &S, Kind K, llvm::StringRef Through = "");
  void visit(Node N);
  void visitStatement(const Statement &S, Kind K);
  void visitName(Entity E, bool IsOperand);
  void followCopies(const Use &U);
  bool isDeclared(llvm::StringRef Name);

  const Statements &Code;
  Judge Ask;
  /// Nodes that lead to no Found, and those of the search under way.
  llvm::DenseSet<Node> Seen;
  /// Nodes that do lead to one.
  llvm::DenseSet<Node> Leading;
  llvm::DenseMap<llvm::StringRef, bool> Declared;

  // Of the search under way:
  static constexpr size_t None = -1;
  /// Each node, with the index of the one that led to it.
  std::vector<std::pair<Node, size_t>> Queue;
  size_t Current = None;
  bool HasFound = false;
};

} // namespace cuptr::report
