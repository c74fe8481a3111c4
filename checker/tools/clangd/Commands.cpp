#include "checker/tools/clangd/Commands.h"

#include "checker/frontend/command/Toolkit.h"
#include "checker/frontend/parse/StockCommand.h"
#include "checker/scan/cache/BuildId.h"
#include "checker/scan/config/TidyFile.h"
#include "checker/scan/project/CompileDatabase.h"
#include "checker/scan/project/Outline.h"
#include "checker/support/Paths.h"
#include "checker/tools/clangd/GuessedIncludes.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;
using cuptr::FileKind;

namespace cuptr::tools {

/// Standard error is the server's log.
static void log(Error E) {
  logAllUnhandledErrors(std::move(E), errs(), "cuptr-clangd: ");
}

static std::string toolkit() {
  std::string Root;
  log(frontend::findToolkit("").moveInto(Root));
  return Root;
}

/// Writes the headers where the editor can open them too. They are written once
/// for a build, since a new date would cost other servers their preambles.
static std::string headerFolder() {
  SmallString<128> Folder, Fresh;
  if (sys::path::cache_directory(Folder)) {
    sys::path::append(Folder, "cuptr-clangd", scan::ParserBuildId);
    if (sys::fs::exists(Folder + "/cuptr-headers"))
      return Folder.str().str();
    if (!sys::fs::create_directories(sys::path::parent_path(Folder)) &&
        !sys::fs::createUniqueDirectory(Folder, Fresh)) {
      if (!errorToBool(frontend::writeStockHeaders(Fresh)) &&
          !sys::fs::rename(Fresh, Folder))
        return Folder.str().str();
      sys::fs::remove_directories(Fresh);
      // Another server may have been quicker.
      if (sys::fs::exists(Folder + "/cuptr-headers"))
        return Folder.str().str();
    }
  }
  std::error_code Cause = sys::fs::createUniqueDirectory("cuptr-clangd", Fresh);
  log(Cause ? createFileError(Fresh, Cause)
            : frontend::writeStockHeaders(Fresh));
  return Fresh.str().str();
}

static bool usesCuda(StringRef File) {
  return scan::outline(textOrEmpty(File)).UsesCuda;
}

static bool isCudaCode(StringRef File) {
  FileKind Kind = fileKind(File);
  return Kind == FileKind::Cuda || Kind == FileKind::CudaHeader ||
         (Kind == FileKind::Header && usesCuda(File));
}

static scan::DatabaseEntry entryOf(const CompileCommand &Command) {
  return scan::interpretCommand(Command.Directory, Command.Filename,
                                Command.CommandLine);
}

static bool isNvcc(const frontend::CompileJob &Job) {
  return frontend::runsNvcc(frontend::compilerKind(Job.Compiler));
}

static std::vector<std::string> extraFlagsFor(StringRef File) {
  std::vector<std::string> Remarks;
  scan::TidyFile Settings;
  // clangd itself reports a file that it cannot read.
  consumeError(scan::tidyFileFor(sys::path::parent_path(File), Remarks)
                   .moveInto(Settings));
  append_range(Settings.ExtraArgsBefore, Settings.ExtraArgs);
  return Settings.ExtraArgsBefore;
}

void translateCommand(CompileCommand &Command, StringRef File) {
  if (Command.CommandLine.empty())
    return;
  scan::DatabaseEntry Entry = entryOf(Command);
  frontend::CompileJob &Job = Entry.Job;
  bool HasNoDatabase = Command.Heuristic == "clangd fallback";
  if (!isNvcc(Job) && !Entry.isCuda() && !isCudaCode(File) &&
      !(HasNoDatabase && usesCuda(File)))
    return;

  static const std::string Toolkit = toolkit(), Headers = headerFolder();
  Job.File = File;
  Job.MayNameToolkit = true;
  Job.ExtraFlags = extraFlagsFor(Job.File);
  StringRef Folder = sys::path::parent_path(File);
  Job.SearchRoots = {
      repositoryRoot(Folder).value_or(topOfBuildFiles(Folder).str())};
  if (HasNoDatabase)
    Job.Directory = Job.SearchRoots.front();
  std::vector<std::string> Remarks;
  std::vector<std::string> &Words = Command.CommandLine;
  Words = frontend::stockCommand(Job, Toolkit, Headers, Remarks);
  // Clang has no language for a CUDA header, so it takes one for a source.
  if (!isSource(fileKind(File)))
    Words.insert(Words.end() - 1, "-Wno-pragma-once-outside-header");
  if (!Command.Heuristic.empty()) {
    std::vector<std::string> Guessed = guessIncludeFlags(Job, Toolkit);
    Words.insert(Words.end() - 1, Guessed.begin(), Guessed.end());
  }
}

namespace {

class LendingDatabase : public CompilationDatabase {
public:
  LendingDatabase(const CompilationDatabase &Listed,
                  std::unique_ptr<CompilationDatabase> Inferring)
      : Listed(Listed), Inferring(std::move(Inferring)),
        CudaFiles(Listed.getAllFiles()) {
    llvm::erase_if(CudaFiles, [](StringRef File) {
      return fileKind(File) != FileKind::Cuda;
    });
    llvm::sort(CudaFiles);
  }

  std::vector<CompileCommand> getCompileCommands(StringRef File) const override;
  std::vector<std::string> getAllFiles() const override {
    return Inferring->getAllFiles();
  }
  std::vector<CompileCommand> getAllCompileCommands() const override {
    return Inferring->getAllCompileCommands();
  }

private:
  StringRef nearestCudaFile(StringRef File) const {
    return *llvm::max_element(CudaFiles, [&](StringRef A, StringRef B) {
      return nearness(File, A) < nearness(File, B);
    });
  }

  const CompilationDatabase &Listed;
  std::unique_ptr<CompilationDatabase> Inferring;
  std::vector<std::string> CudaFiles;
};

} // namespace

std::vector<CompileCommand>
LendingDatabase::getCompileCommands(StringRef File) const {
  static constexpr StringLiteral Borrowed = "inferred from ";
  std::vector<CompileCommand> Inferred = Inferring->getCompileCommands(File);
  StringRef Lender = Inferred.empty() ? "" : StringRef(Inferred[0].Heuristic);
  if (!Inferred.empty() && !Lender.consume_front(Borrowed))
    return Inferred;
  std::string LenderPath;
  if (!CudaFiles.empty() && isCudaCode(File))
    LenderPath = nearestCudaFile(File);
  else if (!Inferred.empty())
    LenderPath = joinPath(Inferred[0].Directory, Lender);
  else
    return Inferred;

  std::vector<CompileCommand> Lent = Listed.getCompileCommands(LenderPath);
  if (Lent.empty() || Lent[0].CommandLine.empty())
    return Inferred;
  scan::DatabaseEntry Entry = entryOf(Lent[0]);
  if (!Entry.isCuda() && !isNvcc(Entry.Job))
    return Inferred;
  CompileCommand Command(Entry.Job.Directory, File, {Entry.Job.Compiler}, "");
  append_range(Command.CommandLine, Entry.Job.Flags);
  Command.CommandLine.push_back(File.str());
  Command.Heuristic = (Borrowed + LenderPath).str();
  return {Command};
}

std::unique_ptr<CompilationDatabase>
lendCudaCommands(const CompilationDatabase &Listed,
                 std::unique_ptr<CompilationDatabase> Inferring) {
  return std::make_unique<LendingDatabase>(Listed, std::move(Inferring));
}

} // namespace cuptr::tools
