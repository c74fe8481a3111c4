// Clang, set up for one command line.
#pragma once

#include "checker/frontend/command/CompileFlags.h"
#include "checker/frontend/headers/PchStore.h"
#include "checker/frontend/headers/Prelude.h"
#include "checker/frontend/parse/ParseOptions.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class DiagnosticConsumer;
class FrontendAction;
} // namespace clang

namespace cuptr::frontend {

class HeaderFinder;
class SourceFileSystem;

class Compiler {
public:
  /// Fails if Clang rejects the flags.
  static llvm::Expected<Compiler> create(const CompileFlags &Flags,
                                         const ParseOptions &Parsing);

  /// The folders of the toolkit and of the standard libraries.
  std::vector<std::string> libraryDirs() const;

  /// An invocation that has read Layers and has no input yet. As many layers as
  /// possible come precompiled; what they depend on is added to Files.
  std::shared_ptr<clang::CompilerInvocation> startWith(const Prelude &Layers,
                                                       SourceFileSystem &Files,
                                                       HeaderFinder &Finder);

  bool precompiles() const { return !CacheDir.empty(); }
  /// Tells what Invocation would precompile from all other headers.
  std::string keyOf(const clang::CompilerInvocation &Invocation) const;
  /// The stored header, or else the one that Build makes, if there is a Build.
  const StoredPch *load(const std::string &Key,
                        llvm::function_ref<BuiltPch()> Build = nullptr);
  /// The path at which a parse finds it.
  std::string mount(const StoredPch &Pch);
  std::string mount(llvm::StringRef Text);
  llvm::IntrusiveRefCntPtr<SourceFileSystem> newFileSystem() const;

  void run(std::shared_ptr<clang::CompilerInvocation> Invocation,
           clang::FrontendAction &Action,
           llvm::IntrusiveRefCntPtr<SourceFileSystem> Files,
           clang::DiagnosticConsumer &Diagnostics) const;

private:
  explicit Compiler(const ParseOptions &Parsing);

  /// `-D` and `-U` options, as Clang keeps them.
  using MacroList = std::vector<std::pair<std::string, bool>>;

  std::shared_ptr<clang::CompilerInvocation>
  invocationOn(llvm::StringRef Pch, MacroList Macros,
               std::vector<std::string> Includes) const;
  /// Layer, precompiled on top of Below with those Macros that bear on it,
  /// which are removed from the list. Null if it is not to be had.
  const StoredPch *loadLayer(llvm::StringRef Layer, llvm::StringRef Below,
                             MacroList &Macros);
  BuiltPch
  precompileLayer(std::shared_ptr<clang::CompilerInvocation> Invocation) const;

  std::string CacheDir; ///< Empty if nothing is precompiled.
  bool Prunes;
  std::function<void()> OnPrecompiled;
  std::shared_ptr<clang::CompilerInvocation> Base;
  /// The embedded headers and the precompiled ones.
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Virtual;
  std::map<std::string, std::optional<StoredPch>> Loaded;
};

void setInput(clang::CompilerInvocation &Invocation, llvm::StringRef File);

} // namespace cuptr::frontend
