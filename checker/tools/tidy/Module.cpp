// Registers each rule as a clang-tidy check.

#include "checker/finding/Repeats.h"
#include "checker/report/filters/nolint/NoLint.h"
#include "checker/report/fix/Repairer.h"
#include "checker/scan/config/TidyFile.h"
#include "checker/support/Paths.h"
#include "checker/tools/tidy/UnitAnalysis.h"
#include "rules/core/Check.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;
using namespace clang::tidy;
using clang::ast_matchers::MatchFinder;

namespace cuptr::tools {
namespace {

class RuleCheck : public ClangTidyCheck {
public:
  RuleCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Tidy(*Context), Rule(Name),
        Pageable(isOn(scan::PageableOption)),
        Strict(isOn(scan::StrictAlignmentOption)),
        Models(Options.getLocalOrGlobal(scan::ModelsOption, "")) {}

  void storeOptions(ClangTidyOptions::OptionMap &Map) override {
    Map[scan::PageableOption] = llvm::toStringRef(Pageable);
    Map[scan::StrictAlignmentOption] = llvm::toStringRef(Strict);
    Map[scan::ModelsOption] = StringRef(Models);
  }
  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    Analysis = UnitAnalysis::of(*PP);
  }
  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const MatchFinder::MatchResult &Match) override;

private:
  bool isOn(StringRef Option) const;
  llvm::Error analyse(ASTContext &Context);
  void emit(const Finding &F, report::Repairer &Repairs,
            const SourceManager &SM);
  std::vector<Finding> withoutRepeats(report::Sources &Files,
                                      const SourceManager &SM) const;

  const ClangTidyContext &Tidy;
  std::string Rule;
  bool Pageable, Strict;
  std::string Models;
  std::shared_ptr<UnitAnalysis> Analysis;
};

class Module : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (StringRef Name : rules::ruleNames())
      Factories.registerCheck<RuleCheck>(Name);
  }
};

const ClangTidyModuleRegistry::Add<Module>
    Registration("cuptr-module", "Finds CUDA pointer bugs.");

} // namespace

/// GCC and Clang give clang-tidy's own reader of a `bool` different symbols,
/// and either may have built the clang-tidy that loads the module.
bool RuleCheck::isOn(StringRef Option) const {
  const StringRef Text = Options.getLocalOrGlobal(Option, "false");
  const std::optional<bool> Value = scan::parseBoolean(Text);
  if (!Value)
    configurationDiag("expected true or false for option '%0', not '%1'")
        << Option << Text;
  return Value.value_or(false);
}

/// clang-tidy does not say which file an option came from, so look for it.
static std::string folderThatNames(StringRef Models, const SourceManager &SM) {
  SmallString<128> Main(SM.getFileEntryRefForID(SM.getMainFileID())->getName());
  SM.getFileManager().makeAbsolutePath(Main);
  std::vector<std::string> Remarks;
  std::optional<scan::TidyFile> File = llvm::expectedToOptional(
      scan::tidyFileFor(realPath(llvm::sys::path::parent_path(Main)), Remarks));
  return File && File->Models == Models ? File->ModelsFolder : ".";
}

static SourceLocation locate(const Location &Where, const SourceManager &SM) {
  OptionalFileEntryRef File =
      SM.getFileManager().getOptionalFileRef(Where.File);
  FileID Id = File ? SM.translateFile(*File) : FileID();
  return Id.isValid() ? SM.getComposedLoc(Id, Where.Offset) : SourceLocation();
}

llvm::Error RuleCheck::analyse(ASTContext &Context) {
  scan::AnalysisOptions Settings{Pageable, Strict};
  if (!Models.empty()) {
    std::string Folder = folderThatNames(Models, Context.getSourceManager());
    if (llvm::Error E =
            scan::readModelFiles(scan::splitModelPaths(Models, Folder))
                .moveInto(Settings.Models))
      return E;
  }
  return Analysis->run(Context, Settings);
}

static CharSourceRange rangeOf(const Location &Where, const SourceManager &SM) {
  SourceLocation Start = locate(Where, SM);
  return CharSourceRange::getCharRange(Start,
                                       Start.getLocWithOffset(Where.Length));
}

void RuleCheck::emit(const Finding &F, report::Repairer &Repairs,
                     const SourceManager &SM) {
  FixItHint Hint;
  if (std::optional<report::TextEdit> Edit = Repairs.editFor(F))
    Hint = FixItHint::CreateReplacement(rangeOf(Edit->Where, SM),
                                        Edit->Replacement);
  diag(locate(F.Where, SM), "%0") << F.Message << rangeOf(F.Where, SM) << Hint;
  for (const Note &N : F.Notes)
    diag(locate(N.Where, SM), "%0", DiagnosticIDs::Note) << N.Message;
}

/// As in clang-tidy, one place of the trace that passes is enough.
static bool passesHeaderFilter(const Finding &F,
                               const ClangTidyOptions &Options,
                               const SourceManager &SM) {
  const scan::Settings Filter{
      .HeaderFilter = Options.HeaderFilterRegex.value_or(""),
      .ExcludeHeaderFilter = Options.ExcludeHeaderFilterRegex.value_or("")};
  auto Passes = [&](const Location &Where) {
    return SM.isInMainFile(locate(Where, SM)) || Filter.showsHeader(Where.File);
  };
  return Passes(F.Where) ||
         llvm::any_of(F.Notes, [&](const Note &N) { return Passes(N.Where); });
}

/// One finding for each mistake, among those that clang-tidy will show. Those
/// that it will hide are passed on too, for it to count.
std::vector<Finding> RuleCheck::withoutRepeats(report::Sources &Files,
                                               const SourceManager &SM) const {
  report::NoLint Comments(Files);
  std::vector<Finding> Shown, Hidden;
  for (const Finding &F : Analysis->findings()) {
    // clang-tidy sees where a macro is used, and not a NOLINT in its body.
    const bool SeesNoLint = Comments.covers(F.Where, F.Rule);
    if (!Tidy.isCheckEnabled(F.Rule) || (!SeesNoLint && Comments.suppresses(F)))
      continue;
    const bool IsShown =
        !SeesNoLint && passesHeaderFilter(F, Tidy.getOptions(), SM);
    (IsShown ? Shown : Hidden).push_back(F);
  }
  dropRepeats(Shown);
  dropRepeats(Hidden);
  llvm::append_range(Shown, Hidden);
  return Shown;
}

static std::vector<std::string> projectFiles(const SourceManager &SM) {
  const auto Known = llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end());
  std::vector<std::string> Paths;
  // A copy, since looking a file up may load others from a preamble.
  for (const FileEntryRef File :
       llvm::to_vector_of<FileEntryRef>(llvm::make_first_range(Known))) {
    const FileID Id = SM.translateFile(File);
    if (Id.isInvalid() || SM.isInSystemHeader(SM.getLocForStartOfFile(Id)))
      continue;
    SmallString<128> Path(File.getName());
    SM.getFileManager().makeAbsolutePath(Path);
    Paths.push_back(sourcePath(Path));
  }
  llvm::sort(Paths);
  return Paths;
}

void RuleCheck::check(const MatchFinder::MatchResult &Match) {
  const SourceManager &SM = *Match.SourceManager;
  if (Analysis->claim()) {
    if (llvm::Error E = analyse(*Match.Context))
      configurationDiag("%0", DiagnosticIDs::Error) << toString(std::move(E));
    if (const StringRef Why = Analysis->whyIncomplete(); !Why.empty())
      diag(SM.getLocForStartOfFile(SM.getMainFileID()), "partial: %0",
           DiagnosticIDs::Remark)
          << Why;
  }
  if (llvm::none_of(Analysis->findings(),
                    [&](const Finding &F) { return F.Rule == Rule; }))
    return;

  report::Sources Files(
      [&](StringRef Path) {
        FileID Id = SM.getFileID(locate({Path.str()}, SM));
        return SM.getBufferDataOrNone(Id).value_or("").str();
      },
      "");
  report::Repairer Repairs(Files, projectFiles(SM));
  for (const Finding &F : withoutRepeats(Files, SM))
    if (F.Rule == Rule)
      emit(F, Repairs, SM);
}

} // namespace cuptr::tools
