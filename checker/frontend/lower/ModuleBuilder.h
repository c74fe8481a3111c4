// Fills a module's tables from the AST, once for each entity.
#pragma once

#include "checker/frontend/lower/Lower.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Mangle.h"
#include <deque>

namespace cuptr::frontend {

class ModuleBuilder {
public:
  ModuleBuilder(clang::ASTContext &Context, const ParseFacts &Facts,
                ir::Module &Module);

  clang::ASTContext &Context;
  ir::Module &Module;
  /// A body that was skipped will come from the device pass.
  bool LeavesDeviceCode = false;
  Instantiator Instantiate;
  bool HasInstantiated = false;

  ir::LocId loc(clang::SourceRange Range);
  uint32_t string(llvm::StringRef Text);
  static bool isLibrary(const clang::Decl *D);

  // Types.cpp
  ir::TypeId type(clang::QualType T);
  /// Zero if the type is incomplete, variable or broken.
  uint64_t sizeOf(clang::QualType T) const;
  uint32_t alignOf(clang::QualType T) const;
  uint32_t alignOf(const clang::VarDecl *Variable) const;
  /// Whether an error has cost the type its meaning.
  static bool isBroken(clang::QualType T);
  /// None unless the field holds pointers.
  uint32_t member(const clang::FieldDecl *Field);
  /// Records the members that library code may call on T and its arguments.
  void addHooks(clang::QualType T);
  /// Whether a class has gained its definition, or a hook, since it was met.
  bool hasOutdatedTypes() const;

  // Symbols.cpp. Naming a symbol queues its definition to be lowered.
  ir::SymbolId symbol(const clang::FunctionDecl *Function);
  ir::SymbolId symbol(const clang::VarDecl *Variable);
  /// A function that only the models define, such as a PTX instruction.
  ir::SymbolId intrinsic(llvm::StringRef Name);
  ir::SymbolId vtable(const clang::CXXRecordDecl *Class);
  /// The flag that says a function's static variable has been initialised.
  ir::SymbolId guardOf(const clang::VarDecl *Variable);
  bool wasNamedInHostPass(const clang::FunctionDecl *Function);
  /// The definition to lower, if the function's behaviour comes from its body.
  const clang::FunctionDecl *bodyOf(const clang::FunctionDecl *Function) const;
  static std::string virtualKey(const clang::CXXMethodDecl *Method);
  static std::string qualifiedName(const clang::NamedDecl *D);
  /// Null if the variable starts as zero, or is initialised where it stands.
  static const clang::Expr *initializerOf(const clang::VarDecl *Variable);

  std::deque<std::pair<const clang::Decl *, ir::SymbolId>> Pending;

private:
  ir::FileId file(clang::FileID File);
  ir::LocId addLoc(clang::SourceLocation Begin, clang::SourceLocation End);
  void describeRecord(const clang::RecordDecl *Record, ir::Type &Result);
  std::string linkName(const clang::NamedDecl *D);
  bool isExposed(const clang::Decl *D) const;
  ir::SymbolId add(ir::Symbol Symbol);

  const ParseFacts &Facts;
  std::unique_ptr<clang::MangleContext> Mangler;
  clang::PrintingPolicy Policy;
  llvm::DenseMap<clang::FileID, ir::FileId> Files;
  llvm::DenseMap<clang::SourceRange, ir::LocId> Locs;
  llvm::StringMap<uint32_t> Strings;
  llvm::DenseMap<clang::QualType, ir::TypeId> Types;
  llvm::DenseSet<const clang::Decl *> Hooked;
  std::vector<const clang::RecordDecl *> Incomplete;
  std::vector<std::pair<const clang::CXXRecordDecl *, size_t>> HookCounts;
  llvm::DenseMap<const clang::Decl *, uint32_t> Members;
  llvm::DenseMap<const clang::Decl *, ir::SymbolId> Symbols;
  llvm::StringMap<ir::SymbolId> Intrinsics;
  /// What the host pass left in the module, when this is the device pass.
  llvm::StringMap<ir::SymbolId> HostPassSymbols;
};

} // namespace cuptr::frontend
