# Written by scripts/generate-models from the headers of cublas. Do not edit.

- name: [cublasGetVersion, cublasSetStream, cublasGetStream, cublasGetAtomicsMode,
         cublasSetAtomicsMode, cublasGetMathMode, cublasSetMathMode, cublasGetSmCountTarget,
         cublasSetSmCountTarget, cublasGetEmulationStrategy, cublasSetEmulationStrategy,
         cublasGetEmulationSpecialValuesSupport, cublasSetEmulationSpecialValuesSupport,
         cublasGetFixedPointEmulationMantissaControl, cublasSetFixedPointEmulationMantissaControl,
         cublasGetFixedPointEmulationMaxMantissaBitCount,
         cublasSetFixedPointEmulationMaxMantissaBitCount,
         cublasGetFixedPointEmulationMantissaBitOffset,
         cublasSetFixedPointEmulationMantissaBitOffset,
         cublasGetFixedPointEmulationMantissaBitCountPointer,
         cublasSetFixedPointEmulationMantissaBitCountPointer, cublasMigrateComputeType]
  ignores: [handle]
- name: [cublasNrm2Ex, "cublas[SD]nrm2", cublasScnrm2, cublasDznrm2, "cublasI[sdcz]amax",
         cublasIamaxEx, "cublasI[sdcz]amin", cublasIaminEx, cublasAsumEx, "cublas[SD]asum",
         cublasScasum, cublasDzasum]
  scalars: {handle: handle, writes: [result]}
  cases:
    - {unless: "n == 0", device-reads: [x]}
- name: [cublasDotEx, cublasDotcEx, "cublas[SD]dot", "cublas[CZ]dotu", "cublas[CZ]dotc"]
  scalars: {handle: handle, writes: [result]}
  cases:
    - {unless: "n == 0", device-reads: [x, y]}
- name: [cublasScalEx, "cublas[SDCZ]scal", cublasCsscal, cublasZdscal]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0", device-writes: [x]}
- name: [cublasAxpyEx, "cublas[SDCZ]axpy"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [x]}
    - {unless: "n == 0", device-writes: [y]}
- name: [cublasCopyEx, "cublas[SDCZ]copy"]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-reads: [x], device-writes: [y]}
- name: ["cublas[SDCZ]swap", cublasSwapEx]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-writes: [x, y]}
- name: ["cublas[SDCZ]rot", cublasCsrot, cublasZdrot, cublasRotEx]
  scalars: {handle: handle, reads: [c, s]}
  cases:
    - {unless: "n == 0", device-writes: [x, y]}
- name: ["cublas[SDCZ]rotg", cublasRotgEx]
  scalars: {handle: handle, writes: [a, b, c, s]}
- name: ["cublas[SD]rotm", cublasRotmEx]
  scalars: {handle: handle, reads: [param]}
  cases:
    - {unless: "n == 0", device-writes: [x, y]}
- name: ["cublas[SD]rotmg", cublasRotmgEx]
  scalars: {handle: handle, reads: [y1], writes: [d1, d2, x1, param]}
- name: ["cublas[SDCZ]gemv", "cublas[SDCZ]gbmv"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [A, x]}
    - {unless: "m == 0 or n == 0", device-writes: [y]}
- name: ["cublas[SDCZ]trmv", "cublas[SDCZ]tbmv", "cublas[SDCZ]trsv", "cublas[SDCZ]tbsv"]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-reads: [A], device-writes: [x]}
- name: ["cublas[SDCZ]tpmv", "cublas[SDCZ]tpsv"]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-reads: [AP], device-writes: [x]}
- name: ["cublas[SDCZ]symv", "cublas[CZ]hemv", "cublas[SD]sbmv", "cublas[CZ]hbmv"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [A, x]}
    - {unless: "n == 0", device-writes: [y]}
- name: ["cublas[SD]spmv", "cublas[CZ]hpmv"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [AP, x]}
    - {unless: "n == 0", device-writes: [y]}
- name: ["cublas[SD]ger", "cublas[CZ]geru", "cublas[CZ]gerc"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [x, y]}
    - {unless: "m == 0 or n == 0", device-writes: [A]}
- name: ["cublas[SDCZ]syr", "cublas[CZ]her"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [x]}
    - {unless: "n == 0", device-writes: [A]}
- name: ["cublas[SD]spr", "cublas[CZ]hpr"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [x]}
    - {unless: "n == 0", device-writes: [AP]}
- name: ["cublas[SDCZ]syr2", "cublas[CZ]her2"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [x, y]}
    - {unless: "n == 0", device-writes: [A]}
- name: ["cublas[SD]spr2", "cublas[CZ]hpr2"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "n == 0 or *alpha == 0", device-reads: [x, y]}
    - {unless: "n == 0", device-writes: [AP]}
- name: ["cublas[SDCZ]gemvBatched", cublasHSHgemvBatched, cublasHSSgemvBatched,
         cublasTSTgemvBatched, cublasTSSgemvBatched]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or batchCount == 0 or *alpha == 0", device-tables: [Aarray, xarray]}
    - {unless: "m == 0 or n == 0 or batchCount == 0", device-tables: [yarray]}
- name: ["cublas[SDCZ]gemvStridedBatched", cublasHSHgemvStridedBatched, cublasHSSgemvStridedBatched,
         cublasTSTgemvStridedBatched, cublasTSSgemvStridedBatched]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or batchCount == 0 or *alpha == 0", device-reads: [A, x]}
    - {unless: "m == 0 or n == 0 or batchCount == 0", device-writes: [y]}
- name: ["cublas[SDCZH]gemm", "cublas[CZ]gemm3m", cublasCgemm3mEx, "cublas[SC]gemmEx", cublasGemmEx]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or k == 0 or *alpha == 0", device-reads: [A, B]}
    - {unless: "m == 0 or n == 0", device-writes: [C]}
- name: ["cublas[SDCZ]syrk", cublasCsyrkEx, cublasCsyrk3mEx, "cublas[CZ]herk", cublasCherkEx,
         cublasCherk3mEx]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "n == 0 or k == 0 or *alpha == 0", device-reads: [A]}
    - {unless: "n == 0", device-writes: [C]}
- name: ["cublas[SDCZ]syr2k", "cublas[CZ]her2k", "cublas[SDCZ]syrkx", "cublas[CZ]herkx"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "n == 0 or k == 0 or *alpha == 0", device-reads: [A, B]}
    - {unless: "n == 0", device-writes: [C]}
- name: ["cublas[SDCZ]symm", "cublas[CZ]hemm"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [A, B]}
    - {unless: "m == 0 or n == 0", device-writes: [C]}
- name: ["cublas[SDCZ]trsm"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [A]}
    - {unless: "m == 0 or n == 0", device-writes: [B]}
- name: ["cublas[SDCZ]trmm"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [A, B]}
    - {unless: "m == 0 or n == 0", device-writes: [C]}
- name: ["cublas[HSDCZ]gemmBatched", cublasCgemm3mBatched, cublasGemmBatchedEx]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or batchCount == 0 or k == 0 or *alpha == 0", device-tables: [Aarray, Barray]}
    - {unless: "m == 0 or n == 0 or batchCount == 0", device-tables: [Carray]}
- name: ["cublas[HSDCZ]gemmStridedBatched", cublasCgemm3mStridedBatched, cublasGemmStridedBatchedEx]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or batchCount == 0 or k == 0 or *alpha == 0", device-reads: [A, B]}
    - {unless: "m == 0 or n == 0 or batchCount == 0", device-writes: [C]}
- name: ["cublas[SD]gemmGroupedBatched", cublasGemmGroupedBatchedEx]
  device-tables: [Aarray, Barray, Carray]
  ignores: [handle]
  reads: [transa_array, transb_array, m_array, n_array, k_array, lda_array, ldb_array, ldc_array, group_size]
- name: ["cublas[SDCZ]geam"]
  scalars: {handle: handle, reads: [alpha, beta]}
  cases:
    - {unless: "m == 0 or n == 0 or *alpha == 0", device-reads: [A]}
    - {unless: "m == 0 or n == 0 or *beta == 0", device-reads: [B]}
    - {unless: "m == 0 or n == 0", device-writes: [C]}
- name: ["cublas[SDCZ]trsmBatched"]
  scalars: {handle: handle, reads: [alpha]}
  cases:
    - {unless: "m == 0 or n == 0 or batchCount == 0 or *alpha == 0", device-tables: [A]}
    - {unless: "m == 0 or n == 0 or batchCount == 0", device-tables: [B]}
- name: ["cublas[SDCZ]dgmm"]
  ignores: [handle]
  cases:
    - {unless: "m == 0 or n == 0", device-reads: [A, x], device-writes: [C]}
- name: ["cublas[SDCZ]matinvBatched"]
  device-writes: [info]
  ignores: [handle]
  cases:
    - {unless: "n == 0 or batchSize == 0", device-tables: [A, Ainv]}
- name: ["cublas[SDCZ]geqrfBatched"]
  ignores: [handle]
  writes: [info]
  cases:
    - {unless: "m == 0 or n == 0 or batchSize == 0", device-tables: [Aarray, TauArray]}
- name: ["cublas[SDCZ]gelsBatched"]
  ignores: [handle]
  writes: [info]
  cases:
    - {unless: "m == 0 or n == 0 or batchSize == 0", device-tables: [Aarray, Carray], device-writes: [devInfoArray]}
- name: ["cublas[SDCZ]tpttr"]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-reads: [AP], device-writes: [A]}
- name: ["cublas[SDCZ]trttp"]
  ignores: [handle]
  cases:
    - {unless: "n == 0", device-reads: [A], device-writes: [AP]}
- name: ["cublas[SDCZ]getrfBatched"]
  device-writes: [info]
  ignores: [handle]
  cases:
    - {unless: "n == 0 or batchSize == 0", device-tables: [A], device-writes: [P]}
- name: ["cublas[SDCZ]getriBatched"]
  device-writes: [info]
  ignores: [handle]
  cases:
    - {unless: "n == 0 or batchSize == 0", device-reads: [P], device-tables: [A, C]}
- name: ["cublas[SDCZ]getrsBatched"]
  ignores: [handle]
  writes: [info]
  cases:
    - {unless: "n == 0 or batchSize == 0", device-reads: [devIpiv], device-tables: [Aarray, Barray]}
- name: [cublasUint8gemmBias]
  ignores: [handle]
  cases:
    - {unless: "m == 0 or n == 0 or k == 0", device-reads: [A, B]}
    - {unless: "m == 0 or n == 0", device-writes: [C]}
