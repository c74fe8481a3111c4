#include "checker/scan/config/TidyFile.h"

#include "checker/report/filters/nolint/RuleNames.h"
#include "checker/support/Paths.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cuptr::scan {
namespace {

/// Parses and checks one file.
struct TidyReader {
  StringRef Path;
  std::string Text;
  std::vector<std::string> &Remarks;
  ArrayRef<StringRef> Rules;

  Expected<ClangTidyOptions> run();

private:
  std::string messageAt(size_t Offset, const Twine &Message) const;
  /// At the line where Key is set.
  std::string messageAbout(StringRef Key, const Twine &Message) const;
  Error placed(StringRef Key, Error Cause) const;
  void blankForeignEntries();
  Error verifyRuleList(StringRef Key, StringRef List, bool IsTypoFatal);
  Error verifyCheckOption(StringRef Key, StringRef Value);
};

} // namespace

static std::vector<std::string> splitList(StringRef List,
                                          StringRef Separators) {
  SmallVector<StringRef> Pieces;
  SplitString(List, Pieces, Separators);
  std::vector<std::string> Items;
  for (StringRef Piece : Pieces)
    if (!Piece.trim().empty())
      Items.push_back(Piece.trim().str());
  return Items;
}

std::vector<std::string> splitGlobs(StringRef List) {
  return splitList(List, ",\n");
}

std::vector<std::string> splitModelPaths(StringRef List, StringRef Folder) {
  std::vector<std::string> Paths = splitList(List, ";");
  for (std::string &Path : Paths)
    Path = realPath(Path, Folder);
  return Paths;
}

static Expected<PathGlobs> globsIn(StringRef List, StringRef Folder) {
  return boundedGlobs(splitList(List, ";\n"), Folder);
}

std::optional<bool> parseBoolean(StringRef Value) {
  if (int64_t Number = 0; !Value.getAsInteger(10, Number))
    return Number != 0;
  return yaml::parseBool(Value);
}

std::string TidyReader::messageAt(size_t Offset, const Twine &Message) const {
  return formatv("{0}:{1}: {2}", Path,
                 StringRef(Text).take_front(Offset).count('\n') + 1, Message);
}

std::string TidyReader::messageAbout(StringRef Key,
                                     const Twine &Message) const {
  for (StringRef Line : split(Text, '\n'))
    if (Line.split('#').first.contains(Key))
      return messageAt(Line.data() - Text.data(), Message);
  return messageAt(0, Message);
}

Error TidyReader::placed(StringRef Key, Error Cause) const {
  if (!Cause)
    return Error::success();
  return createStringError(
      messageAbout(Key, Key + ": " + toString(std::move(Cause))));
}

static bool isTidyKey(StringRef Key) {
  return is_contained({"CheckOptions", "Checks", "CustomChecks",
                       "ExcludeHeaderFilterRegex", "ExtraArgs",
                       "ExtraArgsBefore", "FormatStyle", "HeaderFileExtensions",
                       "HeaderFilterRegex", "ImplementationFileExtensions",
                       "InheritParentConfig", "RemovedArgs", "SystemHeaders",
                       "UseColor", "User", "WarningsAsErrors"},
                      Key);
}

/// clang-tidy's parser gives nothing for a file with an unknown key or a key
/// with no value, so those entries become spaces. Lines keep their numbers.
void TidyReader::blankForeignEntries() {
  const std::string Original = Text;
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Stream(Original, Sources);
  auto *Top = dyn_cast_if_present<yaml::MappingNode>(Stream.begin()->getRoot());
  if (!Top)
    return;
  const char *FirstKey = Top->getSourceRange().Start.getPointer();
  const bool IsInBraces = StringRef(Original)
                              .take_front(FirstKey - Original.data())
                              .rtrim()
                              .ends_with("{");
  size_t From = StringRef::npos;
  auto BlankUpTo = [&](size_t End) {
    for (; From < End; ++From)
      if (Text[From] != '\n')
        Text[From] = ' ';
    From = StringRef::npos;
  };
  for (yaml::KeyValueNode &Entry : *Top) {
    auto *Key = dyn_cast_if_present<yaml::ScalarNode>(Entry.getKey());
    if (!Key)
      break;
    const size_t At = Key->getRawValue().data() - Original.data();
    BlankUpTo(At);
    SmallString<32> Storage;
    const StringRef Name = Key->getValue(Storage);
    if (!isTidyKey(Name))
      Remarks.push_back(messageAt(At, "unknown key '" + Name + "'"));
    if (!isTidyKey(Name) || isa_and_present<yaml::NullNode>(Entry.getValue()))
      From = At;
  }
  if (Stream.failed())
    Text = Original;
  else
    BlankUpTo(IsInBraces ? Text.rfind('}') : Text.size());
}

Error TidyReader::verifyRuleList(StringRef Key, StringRef List,
                                 bool IsTypoFatal) {
  const std::vector<std::string> Globs = splitGlobs(List);
  if (Error E = placed(Key, verifyGlobSizes(Globs)))
    return E;
  if (Rules.empty())
    return Error::success();
  for (const std::string &Glob : Globs) {
    const std::string Complaint = report::complaintAbout(Glob, Rules);
    if (Complaint.empty())
      continue;
    std::string Message = messageAbout(Glob, Key + ": " + Complaint);
    if (IsTypoFatal)
      return createStringError(Message);
    Remarks.push_back(std::move(Message));
  }
  return Error::success();
}

Error TidyReader::verifyCheckOption(StringRef Key, StringRef Value) {
  const StringRef Known[] = {PageableOption, StrictAlignmentOption,
                             ModelsOption, ExcludeOption, AllowPartialOption};
  if ((Key == PageableOption || Key == StrictAlignmentOption) &&
      !parseBoolean(Value))
    return createStringError(
        messageAbout(Key, "expected true or false, not '" + Value + "'"));
  if (Key == ExcludeOption || Key == AllowPartialOption)
    return placed(Key, globsIn(Value, "/").takeError());
  auto Resembles = [&](StringRef Option) {
    return Key.edit_distance_insensitive(Option, true, 2) <= 2;
  };
  if (!is_contained(Known, Key) &&
      (Key.starts_with_insensitive("cuptr") || any_of(Known, Resembles)))
    Remarks.push_back(messageAbout(Key, "unknown option '" + Key + "'"));
  return Error::success();
}

Expected<ClangTidyOptions> TidyReader::run() {
  // Without a last line end, LLVM overlooks a quote that is left open.
  Text += '\n';
  blankForeignEntries();
  std::string FirstError;
  ErrorOr<ClangTidyOptions> Parsed = clang::tidy::parseConfigurationWithDiags(
      MemoryBufferRef(Text, Path), [&](const SMDiagnostic &D) {
        if (FirstError.empty())
          FirstError =
              formatv("{0}:{1}: {2}", Path, D.getLineNo(), D.getMessage());
      });
  if (!FirstError.empty())
    return createStringError(FirstError);
  if (!Parsed)
    return createFileError(Path, Parsed.getError());

  // A misspelt rule in `Checks` would hide findings; in the other list it only
  // changes their label.
  if (Error E = verifyRuleList("Checks", Parsed->Checks.value_or(""), true))
    return E;
  if (Error E = verifyRuleList("WarningsAsErrors",
                               Parsed->WarningsAsErrors.value_or(""), false))
    return E;
  for (auto [Key, Pattern] :
       {std::pair("HeaderFilterRegex", &Parsed->HeaderFilterRegex),
        std::pair("ExcludeHeaderFilterRegex",
                  &Parsed->ExcludeHeaderFilterRegex)})
    if (Error E = placed(Key, verifyRegex(Pattern->value_or(""))))
      return E;
  auto Keys = to_vector(Parsed->CheckOptions.keys());
  llvm::sort(Keys);
  for (StringRef Key : Keys)
    if (Error E = verifyCheckOption(Key, Parsed->CheckOptions[Key].Value))
      return E;
  return std::move(*Parsed);
}

/// The priority of each option in Merged is the index of its file in Paths.
static TidyFile interpret(const ClangTidyOptions &Merged,
                          std::vector<std::string> Paths) {
  auto ValueOf = [&](StringRef Key) {
    return Merged.CheckOptions.lookup(Key).Value;
  };
  auto FolderOf = [&](StringRef Key) {
    return Paths.empty() ? ""
                         : sys::path::parent_path(
                               Paths[Merged.CheckOptions.lookup(Key).Priority]);
  };
  auto GlobsOf = [&](StringRef Key) {
    return cantFail(globsIn(ValueOf(Key), FolderOf(Key)));
  };
  const ClangTidyOptions::ArgList None;
  return {Paths,
          splitGlobs(Merged.Checks.value_or("")),
          splitGlobs(Merged.WarningsAsErrors.value_or("")),
          Merged.ExtraArgsBefore.value_or(None),
          Merged.ExtraArgs.value_or(None),
          Merged.RemovedArgs.value_or(None),
          Merged.HeaderFilterRegex.value_or(""),
          Merged.ExcludeHeaderFilterRegex.value_or(""),
          parseBoolean(ValueOf(PageableOption)).value_or(false),
          parseBoolean(ValueOf(StrictAlignmentOption)).value_or(false),
          ValueOf(ModelsOption),
          FolderOf(ModelsOption).str(),
          GlobsOf(ExcludeOption),
          GlobsOf(AllowPartialOption)};
}

// clang-tidy's FileOptionsProvider makes the same walk, but goes on without a
// file that it cannot parse. Here that is an error.
Expected<TidyFile> tidyFileFor(StringRef Folder,
                               std::vector<std::string> &Remarks,
                               ArrayRef<StringRef> Rules) {
  std::vector<std::string> Paths;
  std::vector<ClangTidyOptions> Chain;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = joinPath(Folder, TidyFileName);
    // To clang-tidy, an empty file is no file.
    if (uint64_t Size = 0; !sys::fs::is_regular_file(Path) ||
                           sys::fs::file_size(Path, Size) || !Size)
      continue;
    Expected<std::string> Text = readYaml(Path, MaxSettingsMegabytes);
    if (!Text)
      return Text.takeError();
    Expected<ClangTidyOptions> Options =
        TidyReader{Path, std::move(*Text), Remarks, Rules}.run();
    if (!Options)
      return Options.takeError();
    Paths.insert(Paths.begin(), Path);
    Chain.insert(Chain.begin(), std::move(*Options));
    if (!Chain.front().InheritParentConfig.value_or(false))
      break;
  }
  ClangTidyOptions Merged;
  for (auto [Order, Options] : enumerate(Chain))
    Merged.mergeWith(Options, Order);
  return interpret(Merged, std::move(Paths));
}

} // namespace cuptr::scan
