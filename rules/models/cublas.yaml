# cuBLAS handles, transfers and cuBLASLt; cublas-routines.yaml has the BLAS itself.
# cuBLASXt takes host and device pointers alike, so it has no rows.

- status-type: [cublasStatus_t]

- name: cublasCreate
  params: [handle]
  create-handle: "*handle"
- name: cublasSetPointerMode
  params: [handle, mode]
  set-pointer-mode: {handle: handle, device: mode}
- name: cublasSetWorkspace
  params: [handle, workspace]
  device-writes: [workspace]
  ignores: [handle]
# These leave the pointer mode as it is.
- name: [cublasSetStream, cublasGetStream, cublasSetMathMode, cublasSetAtomicsMode, cublasGetPointerMode]
  params: [handle]
  ignores: [handle]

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

# The descriptor holds the pointer mode of alpha and beta, so they are left out.
- name: cublasLtMatmul
  device-reads: [A, B, C]
  device-writes: [D, workspace]
- name: cublasLtMatrixTransform
  device-reads: [A, B]
  device-writes: [C]
