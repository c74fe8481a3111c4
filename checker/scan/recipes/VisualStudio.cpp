// Takes the settings of a .vcxproj, less those that mean Windows.
#include "checker/scan/recipes/RecipeReader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::scan {
namespace {

class ProjectReader : RecipeReader {
public:
  ProjectReader(StringRef Path, StringRef Root)
      : Path(Path), Root(Root), Dir(sys::path::parent_path(Path)) {}
  Recipe run();

private:
  std::string expand(StringRef Value) const;
  void addSettings(StringRef Tool, FileKind For);

  StringRef Path, Root, Dir;
  std::string Text;
  BuildTarget Project;
};

} // namespace

/// The attributes and the content of each element with this name.
static SmallVector<std::pair<StringRef, StringRef>> elements(StringRef Xml,
                                                             StringRef Name) {
  SmallVector<std::pair<StringRef, StringRef>> Found;
  while (!(Xml = Xml.split(("<" + Name).str()).second).empty()) {
    const auto [Attributes, Rest] = Xml.split('>');
    if (!isAlnum(Xml.front()))
      Found.emplace_back(Attributes,
                         Attributes.ends_with("/")
                             ? ""
                             : Rest.split(("</" + Name + ">").str()).first);
  }
  return Found;
}

std::string ProjectReader::expand(StringRef Value) const {
  std::string Expanded;
  while (!(Value = Expanded.empty() ? Value.ltrim() : Value).empty()) {
    if (Value.consume_front("$(ProjectDir)") ||
        Value.consume_front("$(MSBuildProjectDirectory)")) {
      Expanded += Dir.str() + "/";
    } else if (Value.consume_front("$(SolutionDir)")) {
      Expanded += Root.str() + "/";
    } else if (Value.consume_front("$(") || Value.consume_front("%(")) {
      Expanded += Unknown;
      Value = Value.split(')').second;
    } else if (Value.consume_front("&quot;")) {
      Expanded += '"';
    } else {
      Expanded += Value.front() == '\\' ? '/' : Value.front();
      Value = Value.drop_front();
    }
  }
  return StringRef(Expanded).rtrim().str();
}

void ProjectReader::addSettings(StringRef Tool, FileKind For) {
  static const Regex OfWindows(
      "^_*(WIN(32|64|DOWS|VER)|CONSOLE|MBCS|UNICODE|CRT_|USRDLL|LIB$)|"
      "EXPORTS?$");
  constexpr std::pair<StringRef, StringRef> Settings[] = {
      {"PreprocessorDefinitions", "-D"},
      {"Defines", "-D"},
      {"AdditionalIncludeDirectories", "-I"},
      {"Include", "-I"},
      {"LanguageStandard", "-std=c++"}};
  std::vector<std::string> Words;
  for (const auto &[Name, Flag] : Settings)
    for (const auto &[Attributes, List] : elements(Tool, Name))
      for (StringRef Item : split(List, ';'))
        if (!Item.empty() && (Flag != "-D" || !OfWindows.match(Item.trim())) &&
            (Name != "LanguageStandard" || Item.consume_front("stdcpp")))
          Words.push_back(
              origin(Path, 1 + std::count(std::as_const(Text).data(),
                                          Item.data(), '\n')) +
              Flag.str() + expand(Item == "latest" ? "20" : Item));
  // A folder that gives Windows its POSIX headers would hide the real ones.
  copy_if(flagsIn(Words, Dir, For), std::back_inserter(Project.Flags),
          [](const StatedFlag &Stated) {
            StringRef Folder = Stated.Text;
            return !Folder.consume_front("-I") ||
                   none_of(ArrayRef<StringRef>{"unistd.h", "sys/time.h",
                                               "pthread.h", "getopt.h",
                                               "dirent.h"},
                           [&](StringRef Header) {
                             return sys::fs::exists(Folder + "/" + Header);
                           });
          });
}

Recipe ProjectReader::run() {
  Text = load(Path);
  for (size_t Start = 0;
       (Start = Text.find("<!--", Start)) != std::string::npos;)
    for (const size_t End = std::min(Text.find("-->", Start), Text.size());
         Start < End; ++Start)
      Text[Start] = Text[Start] == '\n' ? '\n' : ' ';

  // Of the configurations, the one that is shipped counts.
  const auto Groups = elements(Text, "ItemDefinitionGroup");
  const auto *Best = max_element(Groups, [](const auto &A, const auto &B) {
    auto Rank = [](StringRef Condition) {
      return 2 * Condition.contains("Release") + Condition.contains("x64");
    };
    return Rank(A.first) < Rank(B.first);
  });
  for (const auto &[Tool, For] : {std::pair("ClCompile", FileKind::Other),
                                  std::pair("CudaCompile", FileKind::Cuda)}) {
    for (const auto &Group : Groups)
      if (&Group == Best || !Group.first.contains("Condition"))
        for (const auto &[Attributes, Settings] : elements(Group.second, Tool))
          addSettings(Settings, For);
    for (const auto &[Attributes, Settings] : elements(Text, Tool))
      if (const StringRef File =
              Attributes.split("Include=\"").second.split('"').first;
          !File.empty()) {
        Project.Sources.push_back(realPath(expand(File), Dir));
        Result.BuildsCuda |= For == FileKind::Cuda;
      }
  }
  Project.Folder = Dir;
  Result.Targets.push_back(std::move(Project));
  return std::move(Result);
}

Recipe readVisualStudioProject(StringRef Path, StringRef Root) {
  return ProjectReader(Path, Root).run();
}

} // namespace cuptr::scan
