# cuBLAS handles and transfers; cublas-routines.yaml has the BLAS itself.

- status-type: [cublasStatus_t]

- name: cublasCreate
  params: [handle]
  create-handle: "*handle"
- name: cublasSetPointerMode
  params: [handle, mode]
  set-pointer-mode: {handle: handle, device: mode}
# Slot 1 of a handle is its stream.
- name: cublasSetStream
  params: [handle, stream]
  assign: {into: handle@1, value: stream}
- name: cublasGetPointerMode
  params: [handle, mode]
  assign: {into: "*mode", value: handle@0}
# The manual asks for 256 bytes of alignment, which the library does not test.
- name: cublasSetWorkspace
  params: [handle, workspace, bytes]
  ignores: [handle]
  cases:
    - unless: bytes == 0
      device-writes: [workspace]
      requires: {pointer: workspace, align: 16}

- name: [cublasSetVector, cublasSetVectorAsync]
  params: [n, elemSize, x, incx, y, incy]
  copy:
    to: y
    from: x
    bytes: elemSize
    rows: n
    to-pitch: incy * elemSize
    from-pitch: incx * elemSize
    to-memory: device
    from-memory: host
- name: [cublasGetVector, cublasGetVectorAsync]
  params: [n, elemSize, x, incx, y, incy]
  copy:
    to: y
    from: x
    bytes: elemSize
    rows: n
    to-pitch: incy * elemSize
    from-pitch: incx * elemSize
    to-memory: host
    from-memory: device
# Matrices are column-major: a row of the copy is a column of the matrix.
- name: [cublasSetMatrix, cublasSetMatrixAsync]
  params: [rows, cols, elemSize, A, lda, B, ldb]
  copy:
    to: B
    from: A
    bytes: rows * elemSize
    rows: cols
    to-pitch: ldb * elemSize
    from-pitch: lda * elemSize
    to-memory: device
    from-memory: host
- name: [cublasGetMatrix, cublasGetMatrixAsync]
  params: [rows, cols, elemSize, A, lda, B, ldb]
  copy:
    to: B
    from: A
    bytes: rows * elemSize
    rows: cols
    to-pitch: ldb * elemSize
    from-pitch: lda * elemSize
    to-memory: host
    from-memory: device

# The legacy interface wraps cudaMalloc and cudaFree.
- name: cublasAlloc
  params: [n, elemSize, devicePtr]
  allocate:
    into: "*devicePtr"
    memory: device
    bytes: n * elemSize
    align: 256
    released-by: [cublasFree, cudaFree, cudaFreeAsync, cuMemFree, cuMemFreeAsync]
- name: cublasFree
  params: [devicePtr]
  release: {pointer: devicePtr, as: cudaFree}

# cuBLASXt takes host and device matrices alike.
- name: "cublasXt[SDCZ]{gemm,symm,hemm,syrk,herk,syr2k,her2k,syrkx,herkx,trsm,trmm,spmm}"
  any-reads: [A, AP]
  any-writes: [B, C]
