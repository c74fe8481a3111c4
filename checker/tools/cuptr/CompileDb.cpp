#include "checker/frontend/command/Toolkit.h"
#include "checker/frontend/parse/StockCommand.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Output.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "checker/tools/cuptr/Commands.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::tools {

static Expected<json::Array> translate(scan::Plan &Plan, StringRef CudaPath,
                                       StringRef Folder) {
  json::Array Entries;
  for (const scan::PlannedUnit &U : Plan.Units) {
    if (U.MayBeIncluded)
      continue;
    std::vector<std::string> Arguments =
        frontend::stockCommand(U.Job, CudaPath, Folder, Plan.Remarks);
    if (!json::isUTF8(U.Job.Directory + join(Arguments, " ")))
      return createFileError(
          U.Job.File, createStringError("a database holds only UTF-8 paths"));
    Entries.push_back(json::Object{{"directory", U.Job.Directory},
                                   {"file", U.Job.File},
                                   {"arguments", Arguments}});
  }
  return Entries;
}

Expected<ExitStatus> compileDb(const Invocation &I) {
  Expected<std::string> CudaPath = frontend::findToolkit(I.CudaPath);
  if (!CudaPath)
    return CudaPath.takeError();
  Expected<scan::Plan> Plan = scan::makePlan(I.Input, *CudaPath);
  if (!Plan)
    return Plan.takeError();

  if (std::error_code Cause = sys::fs::create_directories(I.Output))
    return createFileError(I.Output, Cause);
  std::string Folder = realPath(I.Output);
  std::string Path = joinPath(I.Output, "compile_commands.json");
  if (is_contained(Plan->Databases, realPath(Path)))
    return createFileError(
        Path, createStringError("this is the database being translated; give "
                                "-o another folder"));
  if (Error E = frontend::writeStockHeaders(Folder))
    return E;
  Expected<json::Array> Entries = translate(*Plan, *CudaPath, Folder);
  if (!Entries)
    return Entries.takeError();
  Plan->Remarks.push_back("wrote " + counted(Entries->size(), "command") +
                          " to " + Path);

  Expected<Output> Out = Output::open(Path);
  if (!Out)
    return Out.takeError();
  json::OStream(Out->stream(), /*IndentSize=*/2).value(std::move(*Entries));
  Out->stream() << '\n';
  if (Error E = Out->finish())
    return E;
  report::writeRemarks(Plan->Remarks, errs());
  return Clean;
}

} // namespace cuptr::tools
