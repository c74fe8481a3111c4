// Turns the words of a command into CompileFlags. NvccFlags.cpp has nvcc's own
// options, HostFlags.cpp those of GCC and Clang, and CompileFlags.cpp the rest.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace llvm::opt {
class Arg;
} // namespace llvm::opt

namespace cuptr::frontend {

struct NvccOption;

class FlagReader {
public:
  FlagReader(const CompileJob &Job, llvm::vfs::FileSystem &Files)
      : Job(Job), Files(Files) {}

  CompileFlags run();

private:
  using Words = std::vector<std::string>;
  using Arguments = llvm::ArrayRef<const char *>;

  enum class Syntax : unsigned char {
    Host,
    /// nvcc's options, and the host compiler's for what they do not cover.
    Nvcc,
    /// As Nvcc, but quotes in a value only group.
    NvccFile,
    /// As Nvcc, but the wrapper protects a macro's value from nvcc.
    NvccWrapper,
  };

  void readAll(const Words &Args, Syntax Style);
  /// The text of an options file, or nothing, which is noted as a gap.
  std::optional<std::string> loadFile(const std::string &Path);
  void readFile(llvm::StringRef Name, Syntax Style);
  void readSearchPaths();
  /// As the command sets it, or else cuptr's own environment.
  std::string variable(llvm::StringRef Name) const;

  /// Each returns how many of Args it took; 0 if the option is not nvcc's.
  size_t readNvccOption(Arguments Args, Syntax Style);
  size_t readHostOption(Arguments Args);
  void apply(const NvccOption &Option, llvm::StringRef Value, Syntax Style);
  void apply(const llvm::opt::Arg &Arg);
  void readCompilerOptions(llvm::StringRef List);
  /// nvcc's own way to split a file or a variable into words.
  static Words splitNvccText(llvm::StringRef Text, bool KeepsQuotes);

  void define(llvm::StringRef Definition);
  void announce(llvm::StringRef Macro, bool Defined = true);
  void addDir(IncludeDir::Group Kind, llvm::StringRef Dir);
  void forceInclude(llvm::StringRef Name);
  void setLanguage(llvm::StringRef Name);
  void takeArchitectures();
  void chooseStandard();
  void announceOptimization();
  std::string absolute(llvm::StringRef Name) const;
  void remark(const llvm::Twine &Text);
  void addGap(const llvm::Twine &Cause, llvm::StringRef Remedy = "");

  const CompileJob &Job;
  llvm::vfs::FileSystem &Files;
  CompileFlags Flags;
  /// Where relative paths start.
  std::string Base = Job.Directory;
  Words Standards, OpenFiles;
  /// What `-Xpreprocessor` and its kin pass on, one word at a time.
  Words Forwarded;
  /// The last `-arch`, and every `-gencode`.
  std::string LastArch;
  Words Gencodes;
  /// nvcc puts its own -O after the host compiler's.
  std::optional<std::string> NvccLevel, HostLevel;
  /// And its own -D and -I too, so the host compiler's go to these places.
  size_t HostMacrosEnd = 0, HostDirsEnd = 0;
  bool Relocatable = false, HostOnly = false, IsPastCommand = false;
};

} // namespace cuptr::frontend
