# The CUDA driver API and NVRTC.

- status-type: [cudaError_enum, nvrtcResult, nvJitLinkResult]

# Linear memory

- name: cuMemAlloc
  params: [dptr, bytesize]
  allocate:
    into: "*dptr"
    memory: device
    bytes: bytesize
    align: 256
    released-by: [cuMemFree, cuMemFreeAsync, cudaFree, cudaFreeAsync]
- name: cuMemAllocAsync
  params: [dptr, bytesize]
  allocate:
    into: "*dptr"
    memory: device
    bytes: bytesize
    align: 256
    released-by: [cuMemFreeAsync, cuMemFree, cudaFreeAsync, cudaFree]
# A pool may hold device, pinned or managed memory.
- name: cuMemAllocFromPoolAsync
  params: [dptr, bytesize]
  allocate:
    into: "*dptr"
    memory: unknown
    bytes: bytesize
    align: 256
    released-by: [cuMemFreeAsync, cuMemFree, cudaFreeAsync, cudaFree]
- name: cuMemAllocManaged
  params: [dptr, bytesize]
  allocate:
    into: "*dptr"
    memory: managed
    bytes: bytesize
    align: 256
    released-by: [cuMemFree, cuMemFreeAsync, cudaFree, cudaFreeAsync]
- name: cuMemAllocPitch
  params: [dptr, pPitch, WidthInBytes, Height]
  allocate:
    into: "*dptr"
    memory: device
    bytes: WidthInBytes
    rows: Height
    pitch: "*pPitch"
    align: 256
    released-by: [cuMemFree, cuMemFreeAsync, cudaFree, cudaFreeAsync]
- name: cuMemFree
  params: [dptr]
  release: {pointer: dptr}
- name: cuMemFreeAsync
  params: [dptr]
  release: {pointer: dptr}

# Pinned memory

- name: [cuMemAllocHost, cuMemHostAlloc]
  params: [pp, bytesize]
  allocate:
    into: "*pp"
    memory: pinned
    bytes: bytesize
    align: 256
    released-by: [cuMemFreeHost, cudaFreeHost]
- name: cuMemFreeHost
  params: [p]
  release: {pointer: p}
- name: cuMemHostRegister
  params: [p]
  register: p
- name: cuMemHostUnregister
  params: [p]
  unregister: p
- name: cuMemHostGetDevicePointer
  params: [pdptr, p]
  assign: {into: "*pdptr", value: p}

# Arrays. A handle stands for its storage, so that releases are checked.

- name: [cuArrayCreate, cuArray3DCreate]
  params: [pHandle]
  allocate:
    into: "*pHandle"
    memory: device
    released-by: [cuArrayDestroy, cudaFreeArray]
- name: cuArrayDestroy
  params: [hArray]
  release: {pointer: hArray}
- name: cuMipmappedArrayCreate
  params: [pHandle]
  allocate:
    into: "*pHandle"
    memory: device
    released-by: [cuMipmappedArrayDestroy, cudaFreeMipmappedArray]
- name: cuMipmappedArrayDestroy
  params: [hMipmappedArray]
  release: {pointer: hMipmappedArray}

# Virtual memory. A range may be backed by host or device memory, joined to its
# neighbour, and unmapped and mapped again in parts: nothing is claimed of it.

- name: cuMemAddressReserve
  params: [ptr]
  allocate: {into: "*ptr", memory: unknown}
- name: [cuMemMap, cuMemUnmap, cuMemSetAccess, cuMemAddressFree]
  params: [ptr]
  ignores: [ptr]
- name: cuMemRetainAllocationHandle
  params: [handle, addr]
  ignores: [addr]
- name: cuMemMapArrayAsync
  params: [mapInfoList]
  reads: [mapInfoList]

# Memory that another process or API owns

- name: cuIpcGetMemHandle
  params: [pHandle, dptr]
  ignores: [dptr]
- name: cuIpcOpenMemHandle
  params: [pdptr]
  allocate:
    into: "*pdptr"
    memory: device
    released-by: [cuIpcCloseMemHandle, cudaIpcCloseMemHandle]
- name: cuIpcCloseMemHandle
  params: [dptr]
  release: {pointer: dptr}
- name: cuMemPoolExportPointer
  params: [shareData, ptr]
  ignores: [ptr]
- name: cuMemPoolImportPointer
  params: [ptr]
  allocate: {into: "*ptr", memory: unknown}
# A mapping ends through its resource, not its pointer, so it is never seen to.
- name:
    - cuGraphicsResourceGetMappedPointer
    - cuExternalMemoryGetMappedBuffer
    - cuGLMapBufferObject
    - cuGLMapBufferObjectAsync
  params: [dptr]
  allocate: {into: "*dptr", memory: device}
- name: [cuGraphicsMapResources, cuGraphicsUnmapResources]
  params: [count, resources]
  reads: [resources]

# Copies

- name: [cuMemcpy, cuMemcpyAsync]
  params: [dst, src, bytes]
  copy: {to: dst, from: src, bytes: bytes, to-memory: any, from-memory: any}
- name: [cuMemcpyHtoD, cuMemcpyHtoDAsync]
  params: [dst, src, bytes]
  copy: {to: dst, from: src, bytes: bytes, to-memory: device, from-memory: host}
- name: [cuMemcpyDtoH, cuMemcpyDtoHAsync]
  params: [dst, src, bytes]
  copy: {to: dst, from: src, bytes: bytes, to-memory: host, from-memory: device}
- name: [cuMemcpyDtoD, cuMemcpyDtoDAsync]
  params: [dst, src, bytes]
  copy: {to: dst, from: src, bytes: bytes, to-memory: device, from-memory: device}
- name: [cuMemcpyPeer, cuMemcpyPeerAsync]
  params: [dst, dstContext, src, srcContext, bytes]
  copy: {to: dst, from: src, bytes: bytes, to-memory: device, from-memory: device}

- name: [cuMemcpyHtoA, cuMemcpyHtoAAsync]
  params: [dst, dstOffset, src, bytes]
  copy: {from: src, bytes: bytes, to-memory: any, from-memory: host}
  device-writes: [dst]
- name: cuMemcpyDtoA
  params: [dst, dstOffset, src, bytes]
  copy: {from: src, bytes: bytes, to-memory: any, from-memory: device}
  device-writes: [dst]
- name: [cuMemcpyAtoH, cuMemcpyAtoHAsync]
  params: [dst, src, srcOffset, bytes]
  copy: {to: dst, bytes: bytes, to-memory: host, from-memory: any}
  device-reads: [src]
- name: cuMemcpyAtoD
  params: [dst, src, srcOffset, bytes]
  copy: {to: dst, bytes: bytes, to-memory: device, from-memory: any}
  device-reads: [src]
- name: cuMemcpyAtoA
  params: [dst, dstOffset, src]
  device-writes: [dst]
  device-reads: [src]

# Tags select the fields that count, and the others may hold stale pointers.
- name:
    - cuMemcpy2D
    - cuMemcpy2DAsync
    - cuMemcpy2DUnaligned
    - cuMemcpy3D
    - cuMemcpy3DAsync
    - cuMemcpy3DPeer
    - cuMemcpy3DPeerAsync
  params: [pCopy]
  keeps: [pCopy->dstHost, pCopy->dstDevice]
- name: cuMemcpyBatchAsync
  params: [dsts, srcs, sizes]
  reads: [srcs, sizes]
  keeps: [dsts]
- name: cuMemcpy3DBatchAsync
  params: [numOps, opList]
  keeps: [opList]
- name: cuMemBatchDecompressAsync
  params: [paramsArray]
  keeps: [paramsArray]

# Fills. A value is given only where it is one byte.

- name: [cuMemsetD8, cuMemsetD8Async]
  params: [dst, value, count]
  fill: {pointer: dst, value: value, bytes: count}
- name: [cuMemsetD16, cuMemsetD16Async]
  params: [dst, value, count]
  fill: {pointer: dst, bytes: count * 2}
- name: [cuMemsetD32, cuMemsetD32Async]
  params: [dst, value, count]
  fill: {pointer: dst, bytes: count * 4}
- name: [cuMemsetD2D8, cuMemsetD2D8Async]
  params: [dst, pitch, value, width, height]
  fill: {pointer: dst, value: value, bytes: width, rows: height, pitch: pitch}
- name: [cuMemsetD2D16, cuMemsetD2D16Async]
  params: [dst, pitch, value, width, height]
  fill: {pointer: dst, bytes: width * 2, rows: height, pitch: pitch}
- name: [cuMemsetD2D32, cuMemsetD2D32Async]
  params: [dst, pitch, value, width, height]
  fill: {pointer: dst, bytes: width * 4, rows: height, pitch: pitch}
- name: [cuStreamWriteValue32, cuStreamWriteValue64]
  params: [stream, addr]
  device-writes: [addr]
- name: [cuStreamWaitValue32, cuStreamWaitValue64]
  params: [stream, addr]
  device-reads: [addr]
- name: cuStreamBatchMemOp
  params: [stream, count, paramArray]
  keeps: [paramArray]

# Modules

- name: [cuModuleLoadData, cuModuleLoadDataEx, cuModuleLoadFatBinary, cuLibraryLoadData]
  params: [module, image]
  handler: load-module
- name: [cuModuleGetFunction, cuLibraryGetKernel]
  params: [function, module, name]
  handler: kernel-by-name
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
  params: [f, gridX, gridY, gridZ, blockX, blockY, blockZ, _, _, kernelParams, extra]
  launch:
    kernel: f
    params: kernelParams
    extra: extra
    grid: [gridX, gridY, gridZ]
    block: [blockX, blockY, blockZ]
- name: cuLaunchCooperativeKernel
  params: [f, gridX, gridY, gridZ, blockX, blockY, blockZ, _, _, kernelParams]
  launch:
    kernel: f
    params: kernelParams
    grid: [gridX, gridY, gridZ]
    block: [blockX, blockY, blockZ]
- name: cuLaunchKernelEx
  params: [config, f, kernelParams, extra]
  launch:
    kernel: f
    params: kernelParams
    extra: extra
    grid: [config->gridDimX, config->gridDimY, config->gridDimZ]
    block: [config->blockDimX, config->blockDimY, config->blockDimZ]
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

# Graph nodes

- name: cuGraphAddKernelNode
  params: [_, _, _, _, node]
  deferred: true
  launch:
    kernel: node->func
    params: node->kernelParams
    extra: node->extra
    grid: [node->gridDimX, node->gridDimY, node->gridDimZ]
    block: [node->blockDimX, node->blockDimY, node->blockDimZ]
- name: cuGraphKernelNodeSetParams
  params: [_, node]
  deferred: true
  launch:
    kernel: node->func
    params: node->kernelParams
    extra: node->extra
    grid: [node->gridDimX, node->gridDimY, node->gridDimZ]
    block: [node->blockDimX, node->blockDimY, node->blockDimZ]
- name: cuGraphExecKernelNodeSetParams
  params: [_, _, node]
  deferred: true
  launch:
    kernel: node->func
    params: node->kernelParams
    extra: node->extra
    grid: [node->gridDimX, node->gridDimY, node->gridDimZ]
    block: [node->blockDimX, node->blockDimY, node->blockDimZ]

- name: cuGraphAddMemcpyNode
  params: [_, _, _, _, p]
  keeps: [p->dstHost, p->dstDevice]
- name: cuGraphMemcpyNodeSetParams
  params: [_, p]
  keeps: [p->dstHost, p->dstDevice]
- name: cuGraphExecMemcpyNodeSetParams
  params: [_, _, p]
  keeps: [p->dstHost, p->dstDevice]

- name: cuGraphAddMemsetNode
  params: [_, _, _, _, p]
  deferred: true
  fill: {pointer: p->dst, bytes: p->width * p->elementSize, rows: p->height, pitch: p->pitch}
- name: cuGraphMemsetNodeSetParams
  params: [_, p]
  deferred: true
  fill: {pointer: p->dst, bytes: p->width * p->elementSize, rows: p->height, pitch: p->pitch}
- name: cuGraphExecMemsetNodeSetParams
  params: [_, _, p]
  deferred: true
  fill: {pointer: p->dst, bytes: p->width * p->elementSize, rows: p->height, pitch: p->pitch}

# Each launch of the graph brings its allocations back to life at the same
# address, so neither node says anything about lifetime.
- name: cuGraphAddMemAllocNode
  params: [_, _, _, _, node]
  allocate: {into: node->dptr, memory: unknown, bytes: node->bytesize, align: 256}
- name: cuGraphAddMemFreeNode
  params: [_, _, _, _, dptr]
  ignores: [dptr]
- name: cuGraphLaunch
  handler: launch-graph
- name: [cuStreamBeginCapture, cuStreamBeginCaptureToGraph]
  handler: begin-capture
- name: cuStreamEndCapture
  handler: end-capture
- name: [cuCtxSetCurrent, cuCtxPushCurrent, cuCtxPopCurrent]
  handler: select-device

# Tags select the members of these parameters' unions.
- name:
    - cuGraphAddNode
    - cuGraphNodeSetParams
    - cuGraphExecNodeSetParams
    - cuGraphAddBatchMemOpNode
    - cuGraphBatchMemOpNodeSetParams
    - cuGraphExecBatchMemOpNodeSetParams
  keeps: [nodeParams]

# Host callbacks

- name: [cuLaunchHostFunc, cuStreamAddCallback, cuDeviceRegisterAsyncNotification]
  params: [_, callback, userData]
  keeps: [callback, userData]
  handler: host-callback
- name: cuLogsRegisterCallback
  params: [callback, userData]
  keeps: [callback, userData]
- name: cuUserObjectCreate
  params: [_, object]
  keeps: [object]
- name: cuGraphAddHostNode
  params: [_, _, _, _, node]
  keeps: [node->fn, node->userData]
- name: cuGraphHostNodeSetParams
  params: [_, node]
  keeps: [node->fn, node->userData]
- name: cuGraphExecHostNodeSetParams
  params: [_, _, node]
  keeps: [node->fn, node->userData]

# Textures and tensor maps

# Every member of the union starts with its pointer or array handle.
- name: cuTexObjectCreate
  params: [_, resource]
  device-reads: [resource->res.linear.devPtr]
- name: [cuTexRefSetAddress, cuTexRefSetAddress2D]
  params: [_, _, dptr]
  device-reads: [dptr]
# The address may be a placeholder that is replaced before the map is used.
- name: [cuTensorMapEncodeTiled, cuTensorMapEncodeIm2col, cuTensorMapEncodeIm2colWide]
  params: [_, _, _, globalAddress]
  keeps: [globalAddress]
- name: cuTensorMapReplaceAddress
  params: [_, globalAddress]
  keeps: [globalAddress]

# Questions and hints

# Failure is the answer for pageable memory.
- name: [cuPointerGetAttribute, cuMemGetAddressRange]
  params: [_, _, ptr]
  inspects: [ptr]
  returns: unknown
- name: cuPointerGetAttributes
  params: [_, _, data, ptr]
  inspects: [ptr]
  keeps: [data]
- name: cuMemHostGetFlags
  params: [_, p]
  inspects: [p]
  returns: unknown
- name: cuMemRangeGetAttribute
  params: [_, _, _, devPtr]
  inspects: [devPtr]
  returns: unknown
- name: cuMemRangeGetAttributes
  params: [data, _, _, _, devPtr]
  inspects: [devPtr]
  keeps: [data]
  returns: unknown
- name: cuDeviceGetAttribute
  params: [value, attribute]
  handler: device-attribute
- name: [cuMemPrefetchAsync, cuMemAdvise]
  params: [devPtr]
  ignores: [devPtr]
- name: cuStreamAttachMemAsync
  params: [stream, dptr]
  ignores: [dptr]
- name: [cuMemPrefetchBatchAsync, cuMemDiscardBatchAsync, cuMemDiscardAndPrefetchBatchAsync]
  params: [dptrs, sizes]
  reads: [dptrs, sizes]
# Working programs see these fail.
- name: [cuStreamQuery, cuEventQuery, cuGraphExecUpdate, cuCtxEnablePeerAccess]
  returns: unknown
