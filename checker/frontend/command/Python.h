// Finds the headers of PyTorch, pybind11 and Python. Nothing is ever run.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::frontend {

enum class PythonLibrary : unsigned char { Torch, Pybind, Python };

inline constexpr PythonLibrary PythonLibraries[] = {
    PythonLibrary::Torch, PythonLibrary::Pybind, PythonLibrary::Python};

/// The library that `#include <Name>` asks for, if it is one of these.
std::optional<PythonLibrary> pythonLibraryOf(llvm::StringRef Name);

/// Whether Dir is an include folder of Library.
bool holds(llvm::StringRef Dir, PythonLibrary Library);

/// A shell command that installs Library's headers.
llvm::StringRef installCommand(PythonLibrary Library);

/// The include folders of those that are installed. TorchPathOption is the
/// value of `--torch-path`: a folder, `none`, or empty to search the active
/// environment, those in ProjectRoot, and the usual places.
llvm::Expected<std::vector<std::string>>
findPythonHeaders(llvm::StringRef TorchPathOption, llvm::StringRef ProjectRoot);

} // namespace cuptr::frontend
