// The parameters of a kernel, from a declaration or from source in a string.
#pragma once

#include "checker/engine/base/Source.h"

#include <optional>

namespace cuptr::engine {

struct KernelSignature {
  struct Parameter {
    std::string Name, TypeName;
    ir::TypeKind Kind = ir::TypeKind::Other; ///< Other where any kind will do.
    int64_t Size = 0;                        ///< Zero if unknown.
    int64_t Align = 1;
    TypeRef Type; ///< If the kernel is declared in the project.
  };

  std::string Name;
  SourceRef Where;
  std::vector<Parameter> Parameters;
};

/// Finds the kernel Name in PTX or CUDA source. Nothing if it is absent, or if
/// the preprocessor or a template could change its parameters.
std::optional<KernelSignature> findKernelIn(llvm::StringRef Source,
                                            llvm::StringRef Name);

struct ModuleVariable {
  bool Managed = false;
  std::optional<int64_t> Bytes;
};

/// The declaration of a global or constant variable in PTX or CUDA source.
std::optional<ModuleVariable> findVariableIn(llvm::StringRef Text,
                                             llvm::StringRef Name);

} // namespace cuptr::engine
