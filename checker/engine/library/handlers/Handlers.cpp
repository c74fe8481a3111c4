#include "checker/engine/library/handlers/Handlers.h"

namespace cuptr::engine {

Handler findHandler(llvm::StringRef Name) {
  using namespace handlers;
  return llvm::StringSwitch<Handler>(Name)
      .Case("algorithm", algorithm)
      .Case("any", handlers::any)
      .Case("atomic-reference", atomicReference)
      .Case("begin-capture", beginCapture)
      .Case("create-context", createContext)
      .Case("current-context", currentContext)
      .Case("current-device", currentDevice)
      .Case("destroy-context", destroyContext)
      .Case("device-attribute", deviceAttribute)
      .Case("end-capture", endCapture)
      .Case("extreme", extreme)
      .Case("format", format)
      .Case("function", function)
      .Case("future", future)
      .Case("host-callback", hostCallback)
      .Case("kernel-by-name", kernelByName)
      .Case("launch-graph", launchGraph)
      .Case("launch-variadic", launchVariadic)
      .Case("load-module", loadModule)
      .Case("make-shared", makeShared)
      .Case("node-container", nodeContainer)
      .Case("node-iterator", nodeIterator)
      .Case("nvrtc-output", nvrtcOutput)
      .Case("nvrtc-program", nvrtcProgram)
      .Case("pop-context", popContext)
      .Case("primary-context", primaryContext)
      .Case("push-context", pushContext)
      .Case("query", query)
      .Case("reallocate", reallocate)
      .Case("reset-device", resetDevice)
      .Case("scan", scan)
      .Case("select-context", selectContext)
      .Case("select-device", selectDevice)
      .Case("shared-pointer", sharedPointer)
      .Case("stream", stream)
      .Case("string", string)
      .Case("thread", thread)
      .Case("thrust-algorithm", thrustAlgorithm)
      .Case("thrust-allocate", thrustAllocate)
      .Case("thrust-pointer", thrustPointer)
      .Case("unload-module", unloadModule)
      .Case("variable-by-name", variableByName)
      .Case("vector", vector)
      .Default(nullptr);
}

} // namespace cuptr::engine
