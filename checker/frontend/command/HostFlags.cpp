// The options of GCC and Clang, read with Clang's own table.
#include "checker/frontend/command/FlagReader.h"

#include "clang/Options/Options.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;

namespace cuptr::frontend {

size_t FlagReader::readHostOption(Arguments Args) {
  // NVIDIA's nvc++ compiles C++ files as CUDA with this option.
  if (StringRef(Args.front()).split('=').first == "-cuda") {
    if (Flags.Lang == Language::Cxx)
      setLanguage("cu");
    return 1;
  }
  opt::InputArgList List(Args.begin(), Args.take_front(4).end());
  unsigned Taken = 0;
  std::unique_ptr<opt::Arg> Arg = clang::getDriverOptTable().ParseOneArg(
      List, Taken, opt::Visibility(clang::options::ClangOption));
  if (!Arg) {
    addGap(Twine("flag '") + Args.front() + "' has no value");
    return 1;
  }
  apply(*Arg);
  return Taken;
}

void FlagReader::apply(const opt::Arg &Arg) {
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
    return append_range(Gencodes, Arg.getValues());
  case OPT_cuda_path_EQ:
    Flags.NamedToolkit = absolute(Value);
    return;
  case OPT_O:
    HostLevel = Value;
    return;
  case OPT_O0:
  case OPT_O4:
  case OPT_Ofast:
    HostLevel = Arg.getOption().getName().drop_front();
    return;
  case OPT_ffast_math:
    Flags.HostMacros["__FAST_MATH__"] = {1};
    return;
  case OPT_pthread:
    Flags.HostMacros["_REENTRANT"] = {1};
    return;
  case OPT_fno_exceptions:
    Flags.HostMacros["__EXCEPTIONS"] =
        Flags.HostMacros["__cpp_exceptions"] = {};
    return;
  case OPT_fno_rtti:
    Flags.HostMacros["__GXX_RTTI"] = Flags.HostMacros["__cpp_rtti"] = {};
    return;
  case OPT_config:
    return readFile(Value, Syntax::Host);
  case OPT_fgpu_rdc:
    return announce("__CUDACC_RDC__");
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    // The directives stay comments, so a parallel loop is read as a plain one.
    return define("_OPENMP=201511");
  case OPT_Xclang:
  case OPT_Xpreprocessor:
  case OPT_Wp_COMMA:
    return append_range(Forwarded, Arg.getValues());
  case OPT_Xarch_host:
    return readAll({Value.str()}, Syntax::Host);
  case OPT_Xarch_device:
    if (Value.starts_with("-D") || Value.starts_with("-U"))
      addGap("flag '" + Value + "' is for the device alone");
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

} // namespace cuptr::frontend
