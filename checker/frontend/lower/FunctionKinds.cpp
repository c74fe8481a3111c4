#include "checker/frontend/lower/FunctionKinds.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuptr::frontend {

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

bool isLoweredOnDemand(const FunctionDecl &Function) {
  return Function.getTemplateSpecializationKind() ==
             TSK_ImplicitInstantiation &&
         Function.hasAttr<CUDADeviceAttr>() &&
         !Function.hasAttr<CUDAHostAttr>();
}

StringRef fileOf(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(Function.getLocation()));
}

/// What an algorithm's first template argument iterates over, if it is a
/// pointer or wraps one.
static QualType elementOf(const FunctionDecl &Algorithm) {
  const TemplateArgumentList *Arguments =
      Algorithm.getTemplateSpecializationArgs();
  if (!Arguments || Arguments->get(0).getKind() != TemplateArgument::Type)
    return {};
  QualType Iterator = Arguments->get(0).getAsType();
  if (const auto *Wrapper = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Iterator->getAsCXXRecordDecl());
      Wrapper && Wrapper->getName() == "__normal_iterator")
    Iterator = Wrapper->getTemplateArgs()[0].getAsType();
  return Iterator->getPointeeType();
}

static bool callsBack(StringRef Algorithm) {
  return llvm::is_contained({"for_each", "for_each_n", "transform", "generate",
                             "generate_n", "find_if", "find_if_not", "all_of",
                             "any_of", "none_of", "count_if", "copy_if",
                             "remove_if", "replace_if", "remove_copy_if"},
                            Algorithm);
}

/// Single loops are followed, if they call the project or may move pointers.
/// The other algorithms have a model.
static bool isPlainAlgorithm(const FunctionDecl &Function) {
  if (!Function.getIdentifier() || isa<CXXMethodDecl>(Function))
    return true;
  const StringRef Name = Function.getName();
  if (Name.starts_with("__") || callsBack(Name) ||
      llvm::is_contained({"min", "max", "clamp", "iter_swap"}, Name))
    return true;
  if (!llvm::is_contained({"accumulate", "copy", "copy_n", "fill", "fill_n",
                           "find", "reverse", "reverse_copy"},
                          Name))
    return false;
  const QualType Element = elementOf(Function);
  return Element.isNull() || !Element->isArithmeticType() ||
         (Name == "accumulate" && Element->isIntegerType());
}

/// Each is the call operator of a class such as `__for_each_fn`.
static bool isPlainRangeAlgorithm(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  StringRef Name = Method ? Method->getParent()->getName() : "";
  return Name.consume_front("__") && Name.consume_back("_fn") &&
         callsBack(Name);
}

/// libcu++ has a folder for each of the standard's headers.
static bool isTransparentInCudaStd(StringRef Path) {
  const StringRef Header =
      Path.split("/cuda/std/").second.rsplit("libcxx/include/").second;
  const StringRef Part =
      (Header.empty() ? Path.split("/cuda/std/").second : Header)
          .split('/')
          .first;
  return llvm::is_contained({"array", "__array", "span", "tuple", "__tuple_dir",
                             "optional", "__optional", "variant", "__variant",
                             "__utility", "__functional", "__iterator",
                             "__memory", "__mdspan"},
                            Part);
}

static bool endsInAny(StringRef Path, std::initializer_list<StringRef> Ends) {
  return llvm::any_of(Ends, [&](StringRef End) { return Path.ends_with(End); });
}

/// PyTorch's plain views of memory, the helpers of its dispatch macros, and the
/// functions of a dtype. Versions differ in which headers have these.
static bool isTransparentInTorch(const FunctionDecl &Function, StringRef Path) {
  if (endsInAny(Path,
                {"/c10/core/ScalarType.h", "/headeronly/core/ScalarType.h"}))
    return Function.getReturnType()->isIntegralOrEnumerationType();
  return endsInAny(Path, {"/c10/util/ArrayRef.h",
                          "/headeronly/util/HeaderOnlyArrayRef.h",
                          "/ATen/Dispatch.h", "/headeronly/core/Dispatch.h",
                          "/core/TensorAccessor.h", "/c10/util/Optional.h",
                          "/c10/util/irange.h", "/ATen/ceil_div.h"});
}

/// The helpers that sizes and launches are calculated with. In CUDA, Clang puts
/// its own `std::min` and `std::max` in front of the library's.
static bool isSizeArithmetic(StringRef Path) {
  return endsInAny(
      Path, {"/cuda_wrappers/algorithm", "/cuda/std/__algorithm/min.h",
             "/cuda/std/__algorithm/max.h", "/cuda/std/__algorithm/comp.h",
             "/cuda/std/__algorithm/clamp.h"});
}

/// What gives a cooperative group's ranks and sizes, where these follow from
/// the launch.
static bool isGroupGeometry(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const StringRef Class = Method ? Method->getParent()->getName() : "";
  if (Class == "thread_group" || Class.contains("coalesced") ||
      Class.contains("multi_"))
    return false;
  const StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  return llvm::is_contained(
      {"thread_rank", "block_rank", "meta_group_rank", "size", "group_size",
       "meta_group_size", "num_threads", "num_blocks", "thread_index",
       "block_index", "group_index", "dim_threads", "dim_blocks", "group_dim",
       "block_dim", "grid_dim", "vec3_to_linear"},
      Name);
}

bool isTransparent(const FunctionDecl &Function) {
  const StringRef Path = fileOf(Function);
  const StringRef File = llvm::sys::path::filename(Path);
  if (llvm::is_contained({"vector_types.h", "vector_functions.h",
                          "vector_functions.hpp", "driver_functions.h",
                          "driver_types.h", "cuComplex.h"},
                         File))
    return true;
  if (isTransparentInTorch(Function, Path) || isSizeArithmetic(Path))
    return true;
  if (File == "cooperative_groups.h" ||
      Path.ends_with("/cooperative_groups/details/helpers.h"))
    return isGroupGeometry(Function);
  if (Path.contains("/cuda/std/"))
    return isTransparentInCudaStd(Path);
  if (!Path.contains("/c++/") || Path.contains("/pstl/"))
    return false;
  if (llvm::is_contained({"stl_algobase.h", "stl_algo.h", "stl_numeric.h"},
                         File))
    return isPlainAlgorithm(Function);
  if (File == "ranges_algo.h")
    return isPlainRangeAlgorithm(Function);
  // The comparisons, which only call `get`.
  if (File == "shared_ptr.h")
    return Function.getOverloadedOperator() == OO_EqualEqual ||
           Function.getOverloadedOperator() == OO_ExclaimEqual;
  return llvm::is_contained({"move.h",
                             "utility.h",
                             "utility",
                             "stl_pair.h",
                             "tuple",
                             "array",
                             "initializer_list",
                             "span",
                             "mdspan",
                             "optional",
                             "variant",
                             "expected",
                             "enable_special_members.h",
                             "aligned_buffer.h",
                             "new",
                             "unique_ptr.h",
                             "ptr_traits.h",
                             "invoke.h",
                             "refwrap.h",
                             "functional",
                             "stl_function.h",
                             "predefined_ops.h",
                             "stl_iterator.h",
                             "stl_iterator_base_funcs.h",
                             "stl_iterator_base_types.h",
                             "stl_construct.h",
                             "range_access.h",
                             "ranges",
                             "ranges_base.h",
                             "ranges_util.h",
                             "ranges_cmp.h",
                             "stl_stack.h",
                             "stl_queue.h"},
                            File);
}

} // namespace cuptr::frontend
