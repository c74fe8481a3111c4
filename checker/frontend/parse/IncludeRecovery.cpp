#include "checker/frontend/parse/IncludeRecovery.h"

#include "checker/frontend/command/Python.h"
#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/headers/Templates.h"
#include "checker/support/Paths.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class IncludeRecovery : public PPCallbacks {
public:
  IncludeRecovery(Preprocessor &PP, const CompileJob &Job, HeaderFinder &Finder,
                  SourceFileSystem &Files, UnresolvedIncludes &Log)
      : PP(PP), SM(PP.getSourceManager()), Job(Job), Finder(Finder),
        Files(Files), Log(Log) {}

  /// Clang's own error would be fatal, and end all template instantiation.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation HashLoc, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      return;
    StringRef Includer = SM.getFilename(HashLoc);
    if (Includer.empty()) // A forced include.
      Includer = SM.getFileEntryRefForID(SM.getMainFileID())->getName();
    // A library is not to be completed with the project's files.
    std::optional<HeaderFinder::Header> Guess;
    if (!SM.isInSystemHeader(HashLoc))
      Guess = guess(Name, Includer);
    if (Guess)
      File = PP.getFileManager().getOptionalFileRef(Guess->Path);

    if (!File) {
      StringRef Why = Files.whyHidden(Guess ? Guess->Path : Name);
      if (!Why.empty())
        return report(Name, "cannot be read: " + Why);
      Log.Missing.push_back({("header '" + Name + "' not found").str(),
                             adviceFor(Name), Name.str()});
      return;
    }
    Runaway |= depthOf(HashLoc) > MaxDepth;
    if (Runaway)
      return report(Name, "is nested too deeply");
    FileID Entered = enter(*File, HashLoc, Guess->IsSystem);
    // A library's headers name each other in this way too.
    StringRef Library =
        StringRef(Guess->Path)
            .drop_back(std::min(Name.size(), Guess->Path.size()));
    if (Entered.isValid())
      Log.Guessed[Entered] = {Name.str(), *Guess,
                              IsAngled && !Includer.starts_with(Library)};
  }

private:
  static constexpr unsigned MaxDepth = 100;

  static std::string adviceFor(StringRef Missing) {
    const std::optional<PythonLibrary> Library = pythonLibraryOf(Missing);
    if (!Library)
      return "add its folder with -I, or install or generate it";
    return ("run '" + installCommand(*Library) +
            "', or name an environment that has it with --torch-path")
        .str();
  }

  /// The one whose template is nearest to Includer, or null.
  const ConfiguredHeader *configuredHeader(StringRef Name,
                                           StringRef Includer) const {
    while (Name.consume_front("../") || Name.consume_front("./"))
      ;
    const ConfiguredHeader *Best = nullptr;
    for (const ConfiguredHeader &Header : Job.ConfiguredHeaders)
      if (StringRef(Header.Output).ends_with(("/" + Name).str()) &&
          (!Best || nearness(Header.Template, Includer) >
                        nearness(Best->Template, Includer)))
        Best = &Header;
    return Best;
  }

  std::optional<HeaderFinder::Header> guess(StringRef Name,
                                            StringRef Includer) {
    const auto &[Found, Template, Evidence] = Finder.guess(Name, Includer);
    for (const std::string &Path : Evidence)
      Files.addDependency(Path);
    const ConfiguredHeader Unexplained{.Template = Template};
    const ConfiguredHeader *Made = configuredHeader(Name, Includer);
    if (!Made && !Template.empty())
      Made = &Unexplained;
    // What a build has made is better than what it is thought to make.
    if (!Made || (Found && (!Found->IsFromTree || Found->IsInBuildTree)))
      return Found;
    Files.replaceOnce(Made->Template, [&](StringRef Text) {
      return Made->Text.empty() ? fillTemplate(Text, Made->Settings)
                                : Made->Text;
    });
    return HeaderFinder::Header{Made->Template};
  }

  unsigned depthOf(SourceLocation Loc) const {
    unsigned Depth = 0;
    for (; Loc.isValid(); Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
      ++Depth;
    return Depth;
  }

  FileID enter(FileEntryRef File, SourceLocation HashLoc, bool IsSystem) {
    bool IsFirstInclude = false;
    if (!PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
            PP, File, /*isImport=*/false, /*ModulesEnabled=*/false, nullptr,
            IsFirstInclude))
      return {};
    FileID Id = SM.createFileID(File, HashLoc,
                                IsSystem ? SrcMgr::C_System : SrcMgr::C_User);
    if (Id.isValid())
      PP.EnterSourceFile(Id, nullptr, HashLoc, IsFirstInclude);
    return Id;
  }

  void report(StringRef Name, const Twine &What, StringRef Remedy = "") {
    Log.Missing.push_back(
        {("header '" + Name + "' " + What).str(), Remedy.str()});
  }

  Preprocessor &PP;
  SourceManager &SM;
  const CompileJob &Job;
  HeaderFinder &Finder;
  SourceFileSystem &Files;
  UnresolvedIncludes &Log;
  bool Runaway = false;
};

} // namespace

Problem UnresolvedIncludes::explain(const ParseError &Error,
                                    const SourceManager &SM) const {
  const std::string &Cause = Error.Description.Cause,
                    &Remedy = Error.Description.Remedy;
  for (FileID File = SM.getFileID(SM.getExpansionLoc(Error.Loc));
       File.isValid(); File = SM.getFileID(SM.getIncludeLoc(File))) {
    auto Found = Guessed.find(File);
    if (Found == Guessed.end())
      continue;
    const Guess &Entered = Found->second;
    const std::string Missing = "header '" + Entered.Name + "' not found";
    if (Entered.IsLibrary && !Error.Function)
      return {Missing + ", and the copy in the tree has errors",
              "install it, or add the right folder with -I (" + Cause + "; " +
                  Remedy + ")"};
    if (Entered.Header.IsDistant)
      return {Missing + ", and the guess for it has an error: " + Cause,
              "if the guess is wrong, add the right folder with -I; else " +
                  Remedy};
    break;
  }

  // The right header might have declared the name.
  SmallVector<const Guess *> Suspects;
  if (Error.LacksName)
    for (const auto &[File, Entered] : Guessed)
      if (Entered.Header.IsDistant &&
          SM.isBeforeInTranslationUnit(SM.getIncludeLoc(File), Error.Loc))
        Suspects.push_back(&Entered);
  if (Suspects.empty())
    return Error.Description;
  std::string Guesses = "header '" + Suspects.front()->Name +
                        "' was guessed to be " + Suspects.front()->Header.Path;
  if (Suspects.size() > 1)
    Guesses += ", one of " + std::to_string(Suspects.size()) + " guesses";
  return {Cause, Remedy + " (" + Guesses + ")"};
}

std::unique_ptr<PPCallbacks> createIncludeRecovery(Preprocessor &PP,
                                                   const CompileJob &Job,
                                                   HeaderFinder &Finder,
                                                   SourceFileSystem &Files,
                                                   UnresolvedIncludes &Log) {
  return std::make_unique<IncludeRecovery>(PP, Job, Finder, Files, Log);
}

} // namespace cuptr::frontend
