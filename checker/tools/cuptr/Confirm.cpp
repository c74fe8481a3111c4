#include "checker/tools/cuptr/Confirm.h"

#include "checker/frontend/command/Toolkit.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "runtime-validation/rewriter/Bundle.h"
#include "runtime-validation/rewriter/Tree.h"
#include "runtime-validation/runner/Process.h"
#include "runtime-validation/runner/Writer.h"

#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace cuptr::tools {

/// An empty folder. Nothing that the user has is ever replaced.
static Expected<std::string> makeFolder(StringRef Named) {
  SmallString<128> Path(Named);
  std::error_code Cause = Named.empty()
                              ? sys::fs::createUniqueDirectory("cuptr", Path)
                              : sys::fs::create_directories(Path);
  if (!Cause &&
      sys::fs::directory_iterator(Path, Cause) != sys::fs::directory_iterator())
    return createStringError("'" + Path +
                             "' is not empty; --bundle needs a new folder");
  if (Cause)
    return createFileError(Path, Cause);
  return realPath(Path);
}

/// Tells the user which of their files the bundle holds, before they send it.
static Error listContents(StringRef Bundle) {
  Expected<std::vector<std::string>> Names =
      validation::filesUnder(joinPath(Bundle, "src"));
  if (!Names)
    return Names.takeError();
  std::string Lines;
  for (std::string &Name : *Names)
    Lines += (Name = printable(Name)) + '\n';
  const std::string List = joinPath(Bundle, "contents.txt");
  constexpr size_t MaxShown = 20;
  errs() << "cuptr: packed " << counted(Names->size(), "file") << ", listed in "
         << printable(List) << (Names->empty() ? "" : ": ")
         << join(ArrayRef(*Names).take_front(MaxShown), ", ")
         << (Names->size() > MaxShown ? ", ...\n" : "\n");
  return validation::writeFile(List, Lines);
}

static void write(report::Report Found, const validation::Script &Script,
                  const validation::Results &Results, Format Form,
                  report::Sources &Files, raw_ostream &OS) {
  if (Form == Format::Text || Form == Format::Json) {
    OS << (Script.Json ? validation::asJson : validation::asText)(Script,
                                                                  Results);
    return;
  }
  for (auto [F, Conclusion] : zip(Found.Findings, Results.Conclusions)) {
    F.Verdict = nameOf(Conclusion.Is);
    F.Evidence = Conclusion.Evidence;
  }
  report::write(Found, Form, Files, OS);
}

Expected<ExitStatus> confirm(const Invocation &I, report::Report Found,
                             ArrayRef<scan::ParsedUnit> Units, StringRef Root,
                             const scan::Session &S, report::Sources &Files,
                             Output &Out) {
  const ConfirmOptions &Asked = I.Confirming;
  validation::BundleRequest Request{
      .Root = Root.str(),
      .LeavesMachine = !Asked.Bundle.empty(),
      .Build = Asked.Build,
      .Run = Asked.Run,
      .Parsing = {.CacheDir = S.Saved.headerFolder(), .Use = S.Shortcuts},
      .Settings = {.BuildSeconds = Asked.BuildSeconds,
                   .RunSeconds = Asked.RunSeconds,
                   .Sanitizer = Asked.Sanitizer,
                   .Json = I.Form == Format::Json}};
  if (Error E =
          frontend::findToolkit(I.CudaPath).moveInto(Request.Parsing.CudaPath))
    return E;
  Request.Settings.Toolkit = Request.Parsing.CudaPath;
  if (Error E = makeFolder(Asked.Bundle).moveInto(Request.Folder))
    return E;
  const scope_exit CleanUp([&] {
    if (Asked.Bundle.empty())
      sys::fs::remove_directories(Request.Folder);
  });

  if (I.Stats)
    S.Statistics.print(errs());
  Found.FailsOnPartial = I.Strict || Asked.Bundle.empty();
  report::writeSummary(Found, Files, errs());
  Expected<validation::Script> Script =
      validation::writeBundle(Request, Found, Units, Files);
  if (!Script)
    return Script.takeError();
  // What could not be checked has not been cleared.
  const ExitStatus Otherwise =
      Found.count(FileStatus::Failed) ||
              (Found.FailsOnPartial && Found.hasUnacceptedPartial())
          ? Trouble
          : Clean;
  if (!Asked.Bundle.empty()) {
    if (Error E = listContents(Asked.Bundle))
      return E;
    errs() << "cuptr: " << printable(joinPath(Asked.Bundle, "run"))
           << " will test " << counted(Script->Findings.size(), "finding")
           << '\n';
    return Otherwise;
  }

  validation::removeIfInterrupted(Request.Folder);
  const validation::Results Results =
      validation::runBundle(*Script, Request.Folder);
  write(Found, *Script, Results, I.Form, Files, Out.stream());
  if (Error E = Out.finish())
    return E;
  errs() << validation::summary(Results);
  const int Status = validation::exitStatus(Results.Conclusions);
  return Status ? static_cast<ExitStatus>(Status) : Otherwise;
}

} // namespace cuptr::tools
