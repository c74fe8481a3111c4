#include "checker/frontend/parse/StockCommand.h"

#include "checker/frontend/command/Command.h"
#include "checker/frontend/command/CompilerMacros.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/headers/Libraries.h"
#include "checker/support/Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuptr::frontend {

static std::string headerRoot(StringRef OutputDir) {
  return (OutputDir + "/cuptr-headers").str();
}

Error writeStockHeaders(StringRef OutputDir) {
  for (const EmbeddedHeader &Header : embeddedHeaders()) {
    std::string Path = headerRoot(OutputDir) + "/" + Header.Name.str();
    StringRef Dir = sys::path::parent_path(Path);
    if (std::error_code Failure = sys::fs::create_directories(Dir))
      return createFileError(Dir, Failure);
    if (Error Failure = replaceFile(Path, Header.Text))
      return Failure;
  }
  return Error::success();
}

std::vector<std::string> stockCommand(const CompileJob &Job,
                                      StringRef ScansToolkit,
                                      StringRef OutputDir,
                                      std::vector<std::string> &Remarks) {
  CompileFlags Flags = translateFlags(Job, *vfs::getRealFileSystem());
  append_range(Remarks, Flags.Remarks);
  for (const Problem &Gap : Flags.Gaps)
    Remarks.push_back(Job.File + ": " + Gap.Cause);
  const std::string CudaPath = toolkitOfJob(Job, Flags, ScansToolkit);

  adoptModelledLibraries(Job, Flags);
  std::string Root = headerRoot(OutputDir);
  std::vector<std::string> Library = libraryCommand(Flags, CudaPath, Root);
  std::vector<std::string> Command = {Library.front()};
  constexpr const char *GroupFlags[] = {"-iquote", "-I", "-isystem",
                                        "-idirafter"};
  for (const IncludeDir &Dir : projectIncludeDirs(Flags, CudaPath))
    Command.insert(Command.end(), {GroupFlags[Dir.Kind], Dir.Path});
  append_range(Command, drop_begin(Library));

  if (Flags.Lang == Language::Cuda) {
    for (const auto &[Name, Numbers] : nvccOptionMacros(Flags, CudaPath))
      // This one makes the toolkit rename its functions.
      if (Name != "CUDA_API_PER_THREAD_DEFAULT_STREAM")
        Command.push_back(
            formatv("-D{0}={1:$[,]}", Name, iterator_range(Numbers)));
    Command.insert(Command.end(),
                   {"-include", Root + "/dialect/prelude/stock.h"});
  }
  for (const std::string &Header : Flags.ForcedIncludes)
    Command.insert(Command.end(), {"-include", Header});
  Command.push_back(Job.File);
  return Command;
}

} // namespace cuptr::frontend
