# The CUDA driver's modules and launches, and NVRTC.

# Modules

- name: [cuModuleLoadData, cuModuleLoadDataEx, cuModuleLoadFatBinary, cuLibraryLoadData]
  params: [module, image]
  handler: load-module
- name: [cuModuleGetFunction, cuLibraryGetKernel]
  params: [function, module, name]
  handler: kernel-by-name
- name: [cuModuleGetGlobal, cuLibraryGetGlobal, cudaLibraryGetGlobal]
  params: [address, bytes, module, name]
  handler: variable-by-name
- name: [cuLibraryGetManaged, cudaLibraryGetManaged]
  params: [address, _, module]
  allocate: {into: "*address", memory: managed, released-by: [cuLibraryUnload]}
  ignores: [module]
- name: [cuModuleUnload, cuLibraryUnload, cudaLibraryUnload]
  params: [module]
  handler: unload-module
- name: [cuKernelGetFunction, cuLibraryGetModule]
  params: [result, handle]
  assign: {into: "*result", value: handle}
- name: nvrtcCreateProgram
  params: [program, source]
  handler: nvrtc-program
- name: [nvrtcGetPTX, nvrtcGetCUBIN]
  params: [program, output]
  handler: nvrtc-output
# These leave the program as it is, so that its source is still known.
- name:
    - nvrtcCompileProgram
    - nvrtcAddNameExpression
    - nvrtcGetLoweredName
    - nvrtcGetPTXSize
    - nvrtcGetCUBINSize
    - nvrtcGetProgramLog
    - nvrtcGetProgramLogSize
  params: [program]
  ignores: [program]

# Launches

- name: cuLaunchKernel
  params: [f, gridX, gridY, gridZ, blockX, blockY, blockZ, shared, stream, kernelParams, extra]
  launch:
    kernel: f
    params: kernelParams
    extra: extra
    grid: [gridX, gridY, gridZ]
    block: [blockX, blockY, blockZ]
    shared-bytes: shared
    stream: stream
- name: cuLaunchCooperativeKernel
  params: [f, gridX, gridY, gridZ, blockX, blockY, blockZ, shared, stream, kernelParams]
  launch:
    kernel: f
    params: kernelParams
    grid: [gridX, gridY, gridZ]
    block: [blockX, blockY, blockZ]
    shared-bytes: shared
    stream: stream
- name: cuLaunchKernelEx
  params: [config, f, kernelParams, extra]
  launch:
    kernel: f
    params: kernelParams
    extra: extra
    grid: [config->gridDimX, config->gridDimY, config->gridDimZ]
    block: [config->blockDimX, config->blockDimY, config->blockDimZ]
    shared-bytes: config->sharedMemBytes
- name: cuLaunchCooperativeKernelMultiDevice
  params: [launchParamsList]
  keeps: [launchParamsList]
# The oldest launches take their arguments beforehand, one call each.
- name: cuParamSetv
  params: [f, offset, ptr]
  keeps: [ptr]
- name: [cuLaunch, cuLaunchGrid, cuLaunchGridAsync]
  params: [f]
  ignores: [f]
