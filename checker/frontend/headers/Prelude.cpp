#include "checker/frontend/headers/Prelude.h"

#include "checker/frontend/headers/EmbeddedHeaders.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

/// The lists hold prefixes, separated by spaces.
struct Layer {
  StringLiteral Name;
  StringLiteral Below;    ///< An earlier layer that always comes with this one.
  StringLiteral Headers;  ///< Including one of these calls for the layer.
  StringLiteral Settings; ///< Macros that must be seen before its headers.
};

/// Mostly one chain, so that few combinations have to be precompiled. Only the
/// first layer is of use outside CUDA.
constexpr Layer Layers[] = {
    {"standard", "",
     "algorithm chrono complex filesystem fstream functional future iomanip "
     "iostream istream iterator map memory mutex ostream queue random regex "
     "set sstream stdexcept string thread unordered_ vector",
     "_GLIBCXX _LIBCPP _FILE_OFFSET_BITS _TIME_BITS"},
    {"half", "standard",
     "cuda_bf16.h cuda_fp cublas.h cublas_ cublasLt.h cudnn.h mma.h",
     "__CUDA_NO_ CUDA_NO_"},
    {"groups", "half", "cooperative_groups.h cooperative_groups/ cuda/",
     "_CG_ CCCL_ _CCCL_ LIBCUDACXX_ _LIBCUDACXX_"},
    {"thrust", "groups", "thrust/ cub/", "THRUST_ CUB_"},
    {"cub", "thrust", "cub/cub.cuh", "CUB_"},
    {"random", "standard", "curand_kernel.h", "QUALIFIERS CURAND_"},
};

} // namespace

static bool matchesAny(const StringSet<> &Names, StringRef Prefixes) {
  return any_of(split(Prefixes, ' '), [&](StringRef Prefix) {
    return any_of(Names.keys(), [&](StringRef Name) {
      // `string` is not to match C's `string.h`.
      return Name.starts_with(Prefix) && Name.drop_front(Prefix.size()) != ".h";
    });
  });
}

static std::string pathOf(StringRef Layer) {
  return (VirtualRoot + "/dialect/prelude/" + Layer + ".h").str();
}

Prelude minimalPrelude(Language Lang) {
  return Lang == Language::Cuda ? Prelude{pathOf("cuda")} : Prelude();
}

Prelude choosePrelude(Language Lang, const Directives &Seen) {
  Prelude Result = minimalPrelude(Lang);
  if (Lang == Language::C)
    return Result;
  ArrayRef<Layer> Usable = Layers;
  if (Lang != Language::Cuda)
    Usable = Usable.take_front();

  StringSet<> Wanted;
  for (const Layer &Library : reverse(Usable))
    if (Wanted.contains(Library.Name) ||
        matchesAny(Seen.LibraryHeaders, Library.Headers))
      Wanted.insert_range(std::array{Library.Name, Library.Below});

  StringSet<> Chosen = {""};
  for (const Layer &Library : Usable)
    if (Wanted.contains(Library.Name) && Chosen.contains(Library.Below) &&
        !matchesAny(Seen.Macros, Library.Settings)) {
      Chosen.insert(Library.Name);
      Result.push_back(pathOf(Library.Name));
    }
  return Result;
}

} // namespace cuptr::frontend
