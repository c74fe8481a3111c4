#include "checker/frontend/lower/FunctionKinds.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuptr::frontend {

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Function.hasAttr<CUDADeviceAttr>() &&
          !Function.hasAttr<CUDAHostAttr>());
}

StringRef fileOf(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(Function.getLocation()));
}

bool isTransparent(const FunctionDecl &Function) {
  const StringRef Path = fileOf(Function);
  const StringRef File = llvm::sys::path::filename(Path);
  if (llvm::is_contained({"vector_types.h", "vector_functions.h",
                          "vector_functions.hpp", "driver_functions.h",
                          "cuComplex.h"},
                         File))
    return true;
  if (!Path.contains("/c++/"))
    return false;
  if (File == "stl_algobase.h")
    return Function.getIdentifier() &&
           (Function.getName() == "min" || Function.getName() == "max");
  return llvm::is_contained(
      {"move.h", "utility.h", "utility", "stl_pair.h", "tuple", "array",
       "initializer_list", "span", "unique_ptr.h", "invoke.h", "refwrap.h",
       "stl_iterator.h", "stl_construct.h", "range_access.h"},
      File);
}

} // namespace cuptr::frontend
