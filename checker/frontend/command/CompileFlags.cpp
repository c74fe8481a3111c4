#include "checker/frontend/command/CompileFlags.h"

#include "checker/support/Digest.h"
#include "checker/support/SourceText.h"

#include "clang/Basic/LangStandard.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

using namespace llvm;

namespace cuptr::frontend {
namespace {

enum class Effect : unsigned char {
  None,
  Macro,
  // The rest take a value.
  UnusedValue,
  ToolOptions,
  Include,
  Define,
  Undefine,
  IncludeDir,
  SystemDir,
  Language,
  Standard,
  TemplateDepth,
  HostOptions,
  OptionsFile,
  Architecture,
  GenerateCode,
  Relocatable,
  DefaultStream,
};

struct NvccOption {
  StringLiteral Long;
  StringLiteral Short;
  Effect Does = Effect::None;
  StringLiteral Macro = "";
};

constexpr NvccOption NvccOptions[] = {
#include "checker/frontend/command/NvccOptions.def"
};

/// nvcc reads its own options and leaves the rest to the host compiler.
enum class Syntax : unsigned char { Nvcc, Host };

class Translator {
public:
  Translator(const CompileJob &Job, vfs::FileSystem &Files)
      : Job(Job), Files(Files) {}

  CompileFlags run();

private:
  using Arguments = ArrayRef<const char *>;

  void readAll(Arguments Args, Syntax Style);
  void readText(StringRef Text, Syntax Style);
  void readFile(StringRef Name, Syntax Style);
  /// Each returns how many of Args it took; 0 if the option is not nvcc's.
  size_t readNvccOption(Arguments Args);
  size_t readHostOption(Arguments Args);

  void apply(const NvccOption &Option, StringRef Value);
  void apply(const opt::Arg &Arg);
  void define(StringRef Definition);
  void announce(StringRef Macro) { Flags.NvccMacros[Macro.str()] = {1}; }
  void addDir(IncludeDir::Group Kind, StringRef Dir);
  void forceInclude(StringRef Name);
  void setLanguage(StringRef Name);
  void addArchitecture(StringRef Name);
  void chooseStandard();
  std::string absolute(StringRef Name) const;
  void remark(const Twine &Text) {
    if (!is_contained(Flags.Remarks, Text.str()))
      Flags.Remarks.push_back(Text.str());
  }

  const CompileJob &Job;
  vfs::FileSystem &Files;
  CompileFlags Flags;
  BumpPtrAllocator Allocator;
  StringSaver Saver{Allocator};
  std::vector<std::string> Standards;
  std::set<unsigned> Architectures;
  std::vector<std::string> OpenFiles;
};

} // namespace

static Language languageOf(const CompileJob &Job) {
  return StringSwitch<Language>(sys::path::extension(Job.File))
      .Case(".c", sys::path::filename(Job.Compiler).contains("++")
                      ? Language::Cxx
                      : Language::C)
      .Cases({".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"},
             Language::Cxx)
      .Default(Language::Cuda);
}

/// Splits at the commas that are neither escaped nor in quotes or parentheses.
static std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  int Depth = 0;
  for (char C : List) {
    std::string &Item = Items.back();
    if (C == ',' && StringRef(Item).ends_with("\\")) {
      Item.back() = C;
    } else if (C == ',' && !Quoted && Depth <= 0) {
      Items.emplace_back();
    } else {
      Quoted ^= C == '"';
      Depth += Quoted ? 0 : (C == '(') - (C == ')');
      Item += C;
    }
  }
  erase(Items, "");
  return Items;
}

static StringRef unquote(StringRef Text) {
  bool Quoted = Text.size() > 1 && Text.front() == '"' && Text.back() == '"';
  return Quoted ? Text.drop_front().drop_back() : Text;
}

static const NvccOption *findNvccOption(StringRef Name) {
  bool IsLong = Name.consume_front("--");
  if (!IsLong && !Name.consume_front("-"))
    return nullptr;
  const NvccOption *Found = find_if(NvccOptions, [&](const NvccOption &Option) {
    return Name == (IsLong ? Option.Long : Option.Short);
  });
  return Found == std::end(NvccOptions) ? nullptr : Found;
}

CompileFlags Translator::run() {
  auto Read = [&](const std::vector<std::string> &Words, Syntax Style) {
    readAll(map_to_vector(Words, [](const auto &W) { return W.c_str(); }),
            Style);
  };
  Flags.Lang = languageOf(Job);
  bool IsNvcc = Job.Compiler.empty() ||
                sys::path::filename(Job.Compiler).contains_insensitive("nvcc");
  Read(Job.Flags, IsNvcc ? Syntax::Nvcc : Syntax::Host);
  Read(Job.ExtraFlags, Syntax::Nvcc);

  chooseStandard();
  if (Architectures.empty())
    Architectures.insert(Flags.Arch);
  Flags.Arch = *Architectures.rbegin();
  for (unsigned Arch : Architectures)
    Flags.NvccMacros["__CUDA_ARCH_LIST__"].push_back(10 * Arch);
  return std::move(Flags);
}

void Translator::readAll(Arguments Args, Syntax Style) {
  while (!Args.empty()) {
    size_t Taken = 1;
    if (StringRef Word = Args.front(); Word.consume_front("@")) {
      readFile(Word, Style);
    } else if (Word.starts_with("-")) {
      Taken = Style == Syntax::Nvcc ? readNvccOption(Args) : 0;
      if (Taken == 0)
        Taken = readHostOption(Args);
    }
    Args = Args.drop_front(Taken);
  }
}

void Translator::readText(StringRef Text, Syntax Style) {
  SmallVector<const char *, 32> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  readAll(Words, Style);
}

void Translator::readFile(StringRef Name, Syntax Style) {
  // A few files that each name the next one twice would never end.
  constexpr size_t MaxFiles = 256;
  std::string Path = absolute(Name);
  auto Refuse = [&](const Twine &Why) {
    remark("cannot read options file '" + Path + "': " + Why);
  };
  if (is_contained(OpenFiles, Path))
    return Refuse("it names itself");
  if (Flags.OptionFiles.size() == MaxFiles)
    return Refuse("there are too many options files");
  Flags.OptionFiles.push_back(Path);

  ErrorOr<vfs::Status> Status = Files.status(Path);
  if (Status && !Status->isRegularFile())
    return Refuse("not a regular file");
  auto Buffer = Files.getBufferForFile(Path, -1, true, /*IsVolatile=*/true);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  Flags.OptionFileDigests.emplace(Path, digest((*Buffer)->getBuffer()));
  Expected<std::string> Text = decodeText((*Buffer)->getBuffer());
  if (!Text)
    return Refuse(toString(Text.takeError()));
  OpenFiles.push_back(Path);
  readText(*Text, Style);
  OpenFiles.pop_back();
}

size_t Translator::readNvccOption(Arguments Args) {
  StringRef Word = Args.front();
  auto [Name, Value] = Word.split('=');
  bool HasValue = Name != Word;
  const NvccOption *Option = findNvccOption(Name);
  if (!Option && Word.size() > 2 && StringRef("DUIt").contains(Word[1])) {
    Option = findNvccOption(Word.take_front(2));
    Value = Word.drop_front(2);
    HasValue = true;
    // `-t4` is a count of threads, but `-target` is Clang's.
    if (Word[1] == 't' && !all_of(Value, isDigit))
      return 0;
  }
  if (!Option)
    return 0;
  if (HasValue || Option->Does < Effect::UnusedValue) {
    apply(*Option, Value);
    return 1;
  }
  // `-Werror` and `-O` take a value from nvcc's users, and none from Clang's.
  if (Option->Does == Effect::UnusedValue &&
      (Args.size() == 1 || Args[1][0] == '-'))
    return 1;
  if (Args.size() == 1) {
    remark("flag '" + Word + "' has no value and is ignored");
    return 1;
  }
  apply(*Option, Args[1]);
  return 2;
}

size_t Translator::readHostOption(Arguments Args) {
  opt::InputArgList List(Args.begin(), Args.take_front(4).end());
  unsigned Taken = 0;
  std::unique_ptr<opt::Arg> Arg = clang::getDriverOptTable().ParseOneArg(
      List, Taken, opt::Visibility(clang::options::ClangOption));
  if (!Arg) {
    remark(Twine("flag '") + Args.front() + "' has no value and is ignored");
    return 1;
  }
  apply(*Arg);
  return Taken;
}

void Translator::apply(const NvccOption &Option, StringRef Value) {
  auto ForEach = [&](auto Action) {
    for (const std::string &Item : splitList(Value))
      Action(unquote(Item));
  };
  switch (Option.Does) {
  case Effect::None:
  case Effect::UnusedValue:
  case Effect::ToolOptions:
    return;
  case Effect::Macro:
    return announce(Option.Macro);
  case Effect::Include:
    return ForEach([&](StringRef Name) { forceInclude(Name); });
  case Effect::Define:
    // `-DA=1,B=2` is nvcc's list, but `-DA=1,2` can only be Clang's one macro.
    if (!all_of(splitList(Value), [](const std::string &Item) {
          return isAlpha(Item.front()) || Item.front() == '_';
        }))
      return define(Value);
    return ForEach([&](StringRef Definition) { define(Definition); });
  case Effect::Undefine:
    return ForEach(
        [&](StringRef Name) { Flags.Macros.push_back("-U" + Name.str()); });
  case Effect::IncludeDir:
    return ForEach([&](StringRef Dir) { addDir(IncludeDir::Angled, Dir); });
  case Effect::SystemDir:
    return ForEach([&](StringRef Dir) { addDir(IncludeDir::System, Dir); });
  case Effect::Language:
    return setLanguage(Value);
  case Effect::Standard:
    return Standards.push_back(Value.str());
  case Effect::TemplateDepth:
    return Flags.ClangOptions.push_back("-ftemplate-depth=" + Value.str());
  case Effect::HostOptions:
    return readText(join(splitList(unquote(Value)), " "), Syntax::Host);
  case Effect::OptionsFile:
    return ForEach([&](StringRef Name) { readFile(Name, Syntax::Nvcc); });
  case Effect::Architecture:
    return addArchitecture(Value);
  case Effect::GenerateCode:
    return addArchitecture(Value.split("arch=").second);
  case Effect::Relocatable:
    if (Value == "true")
      announce("__CUDACC_RDC__");
    return;
  case Effect::DefaultStream:
    if (Value == "per-thread")
      announce("CUDA_API_PER_THREAD_DEFAULT_STREAM");
    return;
  }
}

void Translator::apply(const opt::Arg &Arg) {
  using namespace clang::options;
  StringRef Value = Arg.getNumValues() ? Arg.getValue() : "";
  switch (Arg.getOption().getID()) {
  case OPT_D:
    return define(Value);
  case OPT_U:
    return Flags.Macros.push_back("-U" + Value.str());
  case OPT_iquote:
    return addDir(IncludeDir::Quoted, Value);
  case OPT_I:
    return addDir(IncludeDir::Angled, Value);
  case OPT_isystem:
    return addDir(IncludeDir::System, Value);
  case OPT_idirafter:
    return addDir(IncludeDir::After, Value);
  case OPT_include:
  case OPT_imacros:
    return forceInclude(Value);
  case OPT_x:
    return setLanguage(Value);
  case OPT_std_EQ:
    return Standards.push_back(Value.str());
  case OPT_offload_arch_EQ:
    for (StringRef Name : Arg.getValues())
      addArchitecture(Name);
    return;
  case OPT_fgpu_rdc:
    return announce("__CUDACC_RDC__");
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    // The directives stay comments, so a parallel loop is read as a plain one.
    return define("_OPENMP=201511");
  case OPT_Xclang:
    // CMake names its precompiled header as `-Xclang -include -Xclang FILE`.
    if (sys::path::filename(Value).starts_with("cmake_pch.h") &&
        sys::path::extension(Value) != ".pch")
      forceInclude(Value);
    return;
  case OPT_Wp_COMMA:
    for (StringRef Word : Arg.getValues())
      if (Word.consume_front("-D"))
        define(Word);
    return;
  case OPT__sysroot_EQ:
  case OPT_gcc_toolchain:
  case OPT_gcc_install_dir_EQ:
    return Flags.ClangOptions.push_back(
        Arg.getOption().getPrefixedName().str() + absolute(Value));
  case OPT_fchar8__t:
  case OPT_fconstexpr_depth_EQ:
  case OPT_fconstexpr_steps_EQ:
  case OPT_fdelayed_template_parsing:
  case OPT_fms_extensions:
  case OPT_fno_char8__t:
  case OPT_fno_operator_names:
  case OPT_fpack_struct:
  case OPT_fpack_struct_EQ:
  case OPT_fshort_enums:
  case OPT_fshort_wchar:
  case OPT_fsigned_char:
  case OPT_ftemplate_depth_EQ:
  case OPT_funsigned_char:
  case OPT_march_EQ:
  case OPT_stdlib_EQ:
    return Flags.ClangOptions.push_back(
        (Arg.getOption().getPrefixedName() + Value).str());
  case OPT_UNKNOWN:
    // GCC has hundreds of options for code generation that Clang lacks.
    if (!Value.starts_with("-f") && !Value.starts_with("-m"))
      remark("unknown flag '" + Value + "' is ignored");
    return;
  default:
    // Code tests for instruction sets, as with `__AVX2__`.
    if (Arg.getOption().matches(OPT_m_x86_Features_Group) && Value.empty())
      Flags.ClangOptions.push_back(Arg.getOption().getPrefixedName().str());
  }
}

void Translator::define(StringRef Definition) {
  if (Definition.starts_with("CUDA_API_PER_THREAD_DEFAULT_STREAM"))
    announce("CUDA_API_PER_THREAD_DEFAULT_STREAM");
  else if (!Definition.empty())
    Flags.Macros.push_back("-D" + Definition.str());
}

void Translator::addDir(IncludeDir::Group Kind, StringRef Dir) {
  Flags.IncludeDirs.push_back({Kind, absolute(Dir)});
}

void Translator::forceInclude(StringRef Name) {
  std::string Path = absolute(Name);
  Flags.ForcedIncludes.push_back(Files.exists(Path) ? Path : Name.str());
}

void Translator::setLanguage(StringRef Name) {
  Flags.StatesLanguage = true;
  Flags.Lang = StringSwitch<Language>(Name)
                   .Cases({"cu", "cuda"}, Language::Cuda)
                   .Case("c++", Language::Cxx)
                   .Case("c", Language::C)
                   .Default(Flags.Lang);
}

/// `native` and `all` name no architecture, so they leave the default.
void Translator::addArchitecture(StringRef Name) {
  Name = Name.split('_').second;
  unsigned short Arch = 0;
  if (!Name.consumeInteger(10, Arch) && Arch != 0)
    Architectures.insert(Arch);
}

/// One set of flags may serve both C and C++ files, so each takes the last
/// standard that is meant for it.
void Translator::chooseStandard() {
  bool IsC = Flags.Lang == Language::C;
  if (IsC)
    Flags.Standard = "gnu17";
  for (const std::string &Name : Standards) {
    const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
    if (!Standard || Standard->isOpenCL())
      remark("unknown language standard '" + Name + "' is ignored");
    else if (IsC && Standard->getLanguage() == clang::Language::C)
      Flags.Standard = Standard->getName();
    else if (!IsC && Standard->getLanguage() == clang::Language::CXX) {
      Flags.StatesStandard = true;
      // The toolkit's headers need C++11.
      Flags.Standard = Standard->isCPlusPlus11()
                           ? "gnu" + StringRef(Standard->getName())
                                         .take_back(strlen("++NN"))
                                         .str()
                           : "gnu++11";
    }
  }
}

std::string Translator::absolute(StringRef Name) const {
  SmallString<256> Path(Name);
  sys::path::make_absolute(Job.Directory, Path);
  // `link/..` is not the folder that holds the link.
  if (SmallString<256> Real;
      Name.contains("..") && !Files.getRealPath(Path, Real))
    Path = Real;
  sys::path::remove_dots(Path);
  return std::string(Path);
}

CompileFlags translateFlags(const CompileJob &Job, vfs::FileSystem &Files) {
  return Translator(Job, Files).run();
}

} // namespace cuptr::frontend
