#include "checker/scan/config/TidyFile.h"

#include "checker/support/Nesting.h"
#include "checker/support/Paths.h"
#include "checker/support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cuptr::scan {
namespace {

class TidyParser {
public:
  TidyParser(StringRef Text, StringRef Path, std::vector<std::string> &Remarks)
      : Path(Path), Remarks(Remarks), Stream(Text, Sources, false) {
    Sources.setDiagHandler(diagnose, this);
  }
  Expected<TidyFile> run();

private:
  using EntryHandler = function_ref<void(StringRef Key, yaml::Node *Value)>;

  static void diagnose(const SMDiagnostic &D, void *Self);
  void complain(yaml::Node *At, const Twine &Message,
                SourceMgr::DiagKind Kind = SourceMgr::DK_Error);
  void forEachEntry(yaml::Node *N, EntryHandler Handle);
  std::string text(yaml::Node *N);
  std::vector<std::string> list(yaml::Node *N);
  bool boolean(StringRef Value, yaml::Node *At);
  std::string regex(yaml::Node *N);
  void setting(StringRef Key, yaml::Node *Value);
  void checkOptions(yaml::Node *N);
  void checkOption(StringRef Key, StringRef Value, yaml::Node *At);

  StringRef Path;
  std::vector<std::string> &Remarks;
  SourceMgr Sources;
  yaml::Stream Stream;
  std::string FirstError;
  TidyFile Result;
};

} // namespace

void TidyParser::diagnose(const SMDiagnostic &D, void *Self) {
  auto &P = *static_cast<TidyParser *>(Self);
  std::string Message =
      formatv("{0}:{1}: {2}", P.Path, D.getLineNo(), D.getMessage());
  if (D.getKind() != SourceMgr::DK_Error)
    P.Remarks.push_back(Message);
  else if (P.FirstError.empty())
    P.FirstError = Message;
}

void TidyParser::complain(yaml::Node *At, const Twine &Message,
                          SourceMgr::DiagKind Kind) {
  if (At && !Stream.failed())
    Stream.printError(At, Message, Kind);
}

void TidyParser::forEachEntry(yaml::Node *N, EntryHandler Handle) {
  if (auto *Map = dyn_cast_if_present<yaml::MappingNode>(N)) {
    for (yaml::KeyValueNode &Entry : *Map) {
      std::string Key = text(Entry.getKey());
      Handle(Key, Entry.getValue());
    }
  } else if (!isa_and_present<yaml::NullNode>(N)) {
    complain(N, "expected lines of the form 'key: value'");
  }
}

std::string TidyParser::text(yaml::Node *N) {
  SmallString<64> Storage;
  if (auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(N))
    return Scalar->getValue(Storage).str();
  if (auto *Block = dyn_cast_if_present<yaml::BlockScalarNode>(N))
    return Block->getValue().str();
  if (!isa_and_present<yaml::NullNode>(N))
    complain(N, "expected a string");
  return "";
}

std::vector<std::string> TidyParser::list(yaml::Node *N) {
  std::vector<std::string> Items;
  if (auto *Sequence = dyn_cast_if_present<yaml::SequenceNode>(N))
    for (yaml::Node &Item : *Sequence)
      Items.push_back(text(&Item));
  else if (std::string Item = text(N); !Item.empty())
    Items.push_back(Item);
  return Items;
}

bool TidyParser::boolean(StringRef Value, yaml::Node *At) {
  if (std::optional<bool> Parsed = yaml::parseBool(Value))
    return *Parsed;
  int Number = 0;
  if (Value.getAsInteger(10, Number))
    complain(At, "expected true or false, not '" + Value + "'");
  return Number != 0;
}

std::string TidyParser::regex(yaml::Node *N) {
  std::string Pattern = text(N), Cause;
  if (!Pattern.empty() && !Regex(Pattern).isValid(Cause))
    complain(N, "bad regular expression: " + Cause);
  return Pattern;
}

void TidyParser::checkOption(StringRef Key, StringRef Value, yaml::Node *At) {
  if (Key == PageableOption)
    Result.PageableMemoryAccess = boolean(Value, At);
  else if (Key == StrictAlignmentOption)
    Result.StrictAlignment = boolean(Value, At);
  else if (Key == ModelsOption)
    Result.Models = Value.str();
  else if (Key.starts_with("cuptr"))
    complain(At, "unknown option '" + Key + "'", SourceMgr::DK_Warning);
}

void TidyParser::checkOptions(yaml::Node *N) {
  auto *Sequence = dyn_cast_if_present<yaml::SequenceNode>(N);
  if (!Sequence)
    return forEachEntry(N, [&](StringRef Key, yaml::Node *Value) {
      checkOption(Key, text(Value), Value);
    });
  for (yaml::Node &Item : *Sequence) {
    StringMap<std::string> Fields;
    forEachEntry(&Item, [&](StringRef Field, yaml::Node *Value) {
      Fields[Field] = text(Value);
    });
    checkOption(Fields["key"], Fields["value"], &Item);
  }
}

void TidyParser::setting(StringRef Key, yaml::Node *Value) {
  if (Key == "Checks")
    Result.Checks = splitGlobs(join(list(Value), ","));
  else if (Key == "WarningsAsErrors")
    Result.WarningsAsErrors = splitGlobs(join(list(Value), ","));
  else if (Key == "HeaderFilterRegex")
    Result.HeaderFilterRegex = regex(Value);
  else if (Key == "ExcludeHeaderFilterRegex")
    Result.ExcludeHeaderFilterRegex = regex(Value);
  else if (Key == "ExtraArgsBefore")
    Result.ExtraArgsBefore = list(Value);
  else if (Key == "ExtraArgs")
    Result.ExtraArgs = list(Value);
  else if (Key == "InheritParentConfig")
    Result.InheritParentConfig = boolean(text(Value), Value);
  else if (Key == "CheckOptions")
    checkOptions(Value);
  else if (!is_contained({"CustomChecks", "FormatStyle", "HeaderFileExtensions",
                          "ImplementationFileExtensions", "RemovedArgs",
                          "SystemHeaders", "UseColor", "User"},
                         Key))
    complain(Value, "unknown key '" + Key + "'", SourceMgr::DK_Warning);
}

Expected<TidyFile> TidyParser::run() {
  Result.ModelsFolder = sys::path::parent_path(Path);
  forEachEntry(Stream.begin()->getRoot(),
               [&](StringRef Key, yaml::Node *Value) { setting(Key, Value); });
  if (!FirstError.empty())
    return createStringError(FirstError);
  return std::move(Result);
}

Expected<TidyFile> parseTidyFile(StringRef Text, StringRef Path,
                                 std::vector<std::string> &Remarks) {
  if (isNestedTooDeeply(Text))
    return createFileError(Path, createStringError("nested too deeply"));
  // Without a last line end, LLVM overlooks a quote that is left open.
  return TidyParser(Text.str() + "\n", Path, Remarks).run();
}

void TidyFile::inherit(const TidyFile &Parent) {
  for (auto List : {&TidyFile::Checks, &TidyFile::WarningsAsErrors,
                    &TidyFile::ExtraArgsBefore, &TidyFile::ExtraArgs})
    (this->*List)
        .insert((this->*List).begin(), (Parent.*List).begin(),
                (Parent.*List).end());
  if (!Models)
    ModelsFolder = Parent.ModelsFolder;
  auto FillIn = [&](auto... Value) {
    ((this->*Value = this->*Value ? this->*Value : Parent.*Value), ...);
  };
  FillIn(&TidyFile::HeaderFilterRegex, &TidyFile::ExcludeHeaderFilterRegex,
         &TidyFile::PageableMemoryAccess, &TidyFile::StrictAlignment,
         &TidyFile::Models);
}

Expected<TidyFile> tidyFileFor(StringRef Folder,
                               std::vector<std::string> &Remarks) {
  if (Folder.empty())
    return TidyFile();
  StringRef Above = sys::path::parent_path(Folder);
  std::string Path = joinPath(Folder, ".clang-tidy");
  if (!sys::fs::exists(Path))
    return tidyFileFor(Above, Remarks);

  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createFileError(Path, Text.takeError());
  Expected<TidyFile> File = parseTidyFile(*Text, Path, Remarks);
  if (!File || !File->InheritParentConfig)
    return File;
  Expected<TidyFile> Parent = tidyFileFor(Above, Remarks);
  if (!Parent)
    return Parent;
  File->inherit(*Parent);
  return File;
}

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

} // namespace cuptr::scan
