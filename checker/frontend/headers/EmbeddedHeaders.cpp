#include "checker/frontend/headers/EmbeddedHeaders.h"

namespace cuptr::frontend {

static const EmbeddedHeader Headers[] = {
#include "FrontendHeaders.inc"
};

llvm::ArrayRef<EmbeddedHeader> embeddedHeaders() { return Headers; }

} // namespace cuptr::frontend
