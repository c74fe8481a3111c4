#include "checker/engine/library/handlers/Handlers.h"

namespace cuptr::engine {

Handler findHandler(llvm::StringRef Name) {
  using namespace handlers;
  return llvm::StringSwitch<Handler>(Name)
      .Case("algorithm", algorithm)
      .Case("begin-capture", beginCapture)
      .Case("device-attribute", deviceAttribute)
      .Case("end-capture", endCapture)
      .Case("format", format)
      .Case("function", function)
      .Case("host-callback", hostCallback)
      .Case("kernel-by-name", kernelByName)
      .Case("launch-graph", launchGraph)
      .Case("launch-variadic", launchVariadic)
      .Case("load-module", loadModule)
      .Case("make-shared", makeShared)
      .Case("nvrtc-output", nvrtcOutput)
      .Case("nvrtc-program", nvrtcProgram)
      .Case("query", query)
      .Case("reallocate", reallocate)
      .Case("reset-device", resetDevice)
      .Case("scan", scan)
      .Case("select-device", selectDevice)
      .Case("shared-pointer", sharedPointer)
      .Case("stream", stream)
      .Case("string", string)
      .Case("thrust-algorithm", thrustAlgorithm)
      .Case("thrust-allocate", thrustAllocate)
      .Case("thrust-pointer", thrustPointer)
      .Case("vector", vector)
      .Default(nullptr);
}

} // namespace cuptr::engine
