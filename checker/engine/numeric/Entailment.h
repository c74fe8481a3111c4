// Linear entailment, by LLVM's Fourier-Motzkin elimination.
#pragma once

#include "checker/engine/numeric/Guards.h"

namespace cuptr::engine {

/// Whether Claim is at most zero wherever When holds and each of Premises is at
/// most zero. Products count as atoms of their own.
bool entails(Guard When, llvm::ArrayRef<const Poly *> Premises,
             const Poly *Claim);

} // namespace cuptr::engine
