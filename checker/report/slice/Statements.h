// A project's text as statements, indexed by the names in them. Unlike the IR,
// it holds the code of every #if branch, and can hold code that a change has
// removed. It is read from tokens alone, so names are resolved only roughly.
#pragma once

#include "checker/finding/Location.h"
#include "checker/report/slice/Mentions.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace cuptr::report {

struct Statement;

/// One test of an #if or #elif, with the outcome that leads into a branch.
struct Condition {
  /// Without spaces. `#ifdef X` and `#if defined(X)` are spelt alike.
  std::string Test;
  bool Holds = true;
  const Statement *Directive = nullptr;
  /// What else must hold in that branch.
  const Condition *Outer = nullptr;
};

/// The tokens up to a `;` or a brace, or one directive.
struct Statement {
  enum Role : uint8_t { Code, Launch, Type, Macro, Include, Conditional };

  Role Is = Code;
  llvm::StringRef File, Text;
  std::vector<Mention> Mentions;
  /// The head of the block around it. For an `else`, its `if`.
  const Statement *Parent = nullptr;
  /// The block that it is the head of.
  std::vector<const Statement *> Body;
  /// The head of the function, or the macro, whose local names it sees.
  const Statement *Scope = nullptr;
  /// Null outside any #if. An include guard does not count.
  const Condition *Under = nullptr;
  /// A directive stands between its tokens.
  bool IsInterrupted = false;
  /// For removed code, the names in the code that took its place.
  const llvm::DenseSet<llvm::StringRef> *Successors = nullptr;

  /// The first `return`, `break` or the like in it, or nothing.
  llvm::StringRef jump() const;
  /// Its first name, or nothing.
  llvm::StringRef firstWord() const {
    return Mentions.empty() ? "" : Mentions.front().Name;
  }
  bool isRemoved() const { return Successors; }
  /// `#include MACRO`
  bool isComputedInclude() const {
    return Is == Include && Text.find_first_of("\"<") == Text.npos;
  }
  bool isInFunction() const { return Scope && Scope != this; }
};

/// A variable, function, type or macro. All of one name that are not local
/// count as one.
using Entity = std::pair<const Statement * /*Scope*/, llvm::StringRef>;

struct Use {
  const Statement *In;
  const Mention *How;
};

/// Lines that a change took out of a file.
struct Removal {
  unsigned Offset = 0; ///< Where they stood, in the file as it is now.
  llvm::StringRef Text, ReplacedBy;
};

class Statements {
public:
  /// The texts must outlive this object.
  void addFile(llvm::StringRef Path, llvm::StringRef Text,
               llvm::ArrayRef<Removal> Removals = {});

  llvm::StringRef text(const Location &Where) const;
  /// Those that overlap Where, without directives.
  std::vector<const Statement *> at(const Location &Where) const;
  Entity entityOf(const Statement &S, const Mention &M) const;
  llvm::ArrayRef<Use> usesOf(Entity E) const;
  /// The macro definitions whose bodies have Name.
  llvm::ArrayRef<Use> macrosThatUse(llvm::StringRef Name) const;
  /// The `#include`s that may name Path.
  llvm::ArrayRef<const Statement *> includesOf(llvm::StringRef Path) const;
  /// What may make Function skip code: its jumps and directives, and removed
  /// parts of statements.
  llvm::ArrayRef<const Statement *> detoursIn(const Statement *Function) const;

private:
  class Reader;

  struct File {
    llvm::StringRef Text;
    std::vector<const Statement *> InOrder;
  };
  template <typename Key, typename Item>
  using Lists = llvm::DenseMap<Key, std::vector<Item>>;

  void read(llvm::StringRef Path, llvm::StringRef Text,
            llvm::ArrayRef<Removal> Removals);
  void index(const Statement &S);

  std::deque<Statement> All;
  std::deque<Condition> Conditions;
  std::deque<llvm::DenseSet<llvm::StringRef>> Successors;
  llvm::StringMap<File> Files;
  llvm::DenseSet<Entity> Locals;
  Lists<Entity, Use> Uses;
  Lists<llvm::StringRef, Use> InMacros;
  /// By the last part of the path. `#include MACRO` is under the empty name.
  Lists<llvm::StringRef, const Statement *> Includes;
  Lists<const Statement *, const Statement *> Detours;
};

} // namespace cuptr::report
