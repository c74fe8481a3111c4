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
  enum Use : unsigned char { InCuda, Anywhere, OfTorch } Serves = InCuda;
};

/// Mostly one chain, so that few combinations have to be precompiled. PyTorch's
/// layers cost the most, and so lie lowest.
constexpr Layer Layers[] = {
    {"standard", "",
     "algorithm chrono complex filesystem fstream functional future iomanip "
     "iostream istream iterator map memory mutex ostream queue random regex "
     "set sstream stdexcept string thread unordered_ vector",
     "_GLIBCXX _LIBCPP _FILE_OFFSET_BITS _TIME_BITS", Layer::Anywhere},
    {"half", "standard",
     "cuda_bf16.h cuda_fp cublas.h cublas_ cublasLt.h cudnn.h mma.h",
     "__CUDA_NO_ CUDA_NO_"},
    {"c10", "half", "c10/", "C10_CUDA_NO_", Layer::OfTorch},
    {"aten", "c10",
     "ATen/ATen.h ATen/Context.h ATen/Functions.h ATen/Tensor ATen/core/Tensor "
     "ATen/cuda/CUDAContext.h ATen/cuda/detail/IndexUtils ATen/native/ "
     "ATen/ops/",
     "AT_PER_OPERATOR_ AT_PARALLEL_", Layer::OfTorch},
    {"torch", "aten", "torch/types.h torch/library.h", "", Layer::OfTorch},
    {"torch-api", "torch",
     "torch/all.h torch/autograd.h torch/nn torch/script.h torch/torch.h", "",
     Layer::OfTorch},
    {"torch-python", "torch-api", "torch/extension.h torch/python.h",
     "Py_ PYBIND11_", Layer::OfTorch},
    {"groups", "half", "cooperative_groups.h cooperative_groups/ cuda/",
     "_CG_ CCCL_ _CCCL_ LIBCUDACXX_ _LIBCUDACXX_"},
    {"thrust", "groups", "thrust/ cub/", "THRUST_ CUB_"},
    {"cub", "thrust", "cub/cub.cuh", "CUB_"},
    {"random", "standard", "curand_kernel.h", "QUALIFIERS CURAND_"},
};

} // namespace

static bool matchesAny(const StringSet<> &Names, StringRef Prefixes) {
  return any_of(split(Prefixes, ' '), [&](StringRef Prefix) {
    return !Prefix.empty() && any_of(Names.keys(), [&](StringRef Name) {
      // `string` is not to match C's `string.h`.
      return Name.starts_with(Prefix) && Name.drop_front(Prefix.size()) != ".h";
    });
  });
}

static std::string pathOf(StringRef Layer) {
  return (VirtualRoot + "/dialect/prelude/" + Layer + ".h").str();
}

/// The layers for the headers in Seen, of those that Admits.
static Prelude layersFor(Language Lang, const Directives &Seen,
                         function_ref<bool(const Layer &)> Admits) {
  Prelude Result = Lang == Language::Cuda ? Prelude{pathOf("cuda")} : Prelude();
  if (Lang == Language::C)
    return Result;
  auto IsOfUse = [&](const Layer &Library) {
    return Lang == Language::Cuda || Library.Serves != Layer::InCuda;
  };

  StringSet<> Wanted;
  for (const Layer &Library : reverse(Layers))
    if (Wanted.contains(Library.Name) ||
        (IsOfUse(Library) && Admits(Library) &&
         matchesAny(Seen.LibraryHeaders, Library.Headers)))
      Wanted.insert_range(std::array{Library.Name, Library.Below});

  StringSet<> Chosen = {""};
  for (const Layer &Library : Layers)
    if (Wanted.contains(Library.Name) && Chosen.contains(Library.Below) &&
        !matchesAny(Seen.Macros, Library.Settings)) {
      Chosen.insert(Library.Name);
      if (IsOfUse(Library))
        Result.push_back(pathOf(Library.Name));
    }
  return Result;
}

Prelude minimalPrelude(Language Lang, const Directives &Seen) {
  return layersFor(Lang, Seen, [](const Layer &Library) {
    return Library.Serves == Layer::OfTorch;
  });
}

Prelude choosePrelude(Language Lang, const Directives &Seen) {
  return layersFor(Lang, Seen, [](const Layer &) { return true; });
}

} // namespace cuptr::frontend
