# Written by scripts/generate-models from cublas_api.h. Do not edit.

- name: [cublasNrm2Ex, "cublas[SD]nrm2", cublasScnrm2, cublasDznrm2, "cublasI[sdcz]amax",
         cublasIamaxEx, "cublasI[sdcz]amin", cublasIaminEx, cublasAsumEx, "cublas[SD]asum",
         cublasScasum, cublasDzasum]
  device-reads: [x]
  scalars: {handle: handle, writes: [result]}
- name: [cublasDotEx, cublasDotcEx, "cublas[SD]dot", "cublas[CZ]dotu", "cublas[CZ]dotc"]
  device-reads: [x, y]
  scalars: {handle: handle, writes: [result]}
- name: [cublasScalEx, "cublas[SDCZ]scal", cublasCsscal, cublasZdscal]
  device-writes: [x]
  scalars: {handle: handle, reads: [alpha]}
- name: [cublasAxpyEx, "cublas[SDCZ]axpy"]
  device-reads: [x]
  device-writes: [y]
  scalars: {handle: handle, reads: [alpha]}
- name: [cublasCopyEx, "cublas[SDCZ]copy"]
  device-reads: [x]
  device-writes: [y]
  ignores: [handle]
- name: ["cublas[SDCZ]swap", cublasSwapEx]
  device-writes: [x, y]
  ignores: [handle]
- name: ["cublas[SDCZ]rot", cublasCsrot, cublasZdrot, cublasRotEx]
  device-writes: [x, y]
  scalars: {handle: handle, reads: [c, s]}
- name: ["cublas[SDCZ]rotg", cublasRotgEx]
  scalars: {handle: handle, writes: [a, b, c, s]}
- name: ["cublas[SD]rotm", cublasRotmEx]
  device-writes: [x, y]
  scalars: {handle: handle, reads: [param]}
- name: ["cublas[SD]rotmg", cublasRotmgEx]
  scalars: {handle: handle, reads: [y1], writes: [d1, d2, x1, param]}
- name: ["cublas[SDCZ]gemv", "cublas[SDCZ]gbmv", "cublas[SDCZ]symv", "cublas[CZ]hemv",
         "cublas[SD]sbmv", "cublas[CZ]hbmv", "cublas[SDCZ]gemvStridedBatched",
         cublasHSHgemvStridedBatched, cublasHSSgemvStridedBatched, cublasTSTgemvStridedBatched,
         cublasTSSgemvStridedBatched]
  device-reads: [A, x]
  device-writes: [y]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SDCZ]trmv", "cublas[SDCZ]tbmv", "cublas[SDCZ]trsv", "cublas[SDCZ]tbsv"]
  device-reads: [A]
  device-writes: [x]
  ignores: [handle]
- name: ["cublas[SDCZ]tpmv", "cublas[SDCZ]tpsv"]
  device-reads: [AP]
  device-writes: [x]
  ignores: [handle]
- name: ["cublas[SD]spmv", "cublas[CZ]hpmv"]
  device-reads: [AP, x]
  device-writes: [y]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SD]ger", "cublas[CZ]geru", "cublas[CZ]gerc", "cublas[SDCZ]syr2", "cublas[CZ]her2"]
  device-reads: [x, y]
  device-writes: [A]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SDCZ]syr", "cublas[CZ]her"]
  device-reads: [x]
  device-writes: [A]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SD]spr", "cublas[CZ]hpr"]
  device-reads: [x]
  device-writes: [AP]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SD]spr2", "cublas[CZ]hpr2"]
  device-reads: [x, y]
  device-writes: [AP]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SDCZ]gemvBatched", cublasHSHgemvBatched, cublasHSSgemvBatched,
         cublasTSTgemvBatched, cublasTSSgemvBatched]
  device-tables: [Aarray, xarray, yarray]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SDCZH]gemm", "cublas[CZ]gemm3m", cublasCgemm3mEx, "cublas[SC]gemmEx", cublasGemmEx,
         "cublas[SDCZ]syr2k", "cublas[CZ]her2k", "cublas[SDCZ]syrkx", "cublas[CZ]herkx",
         "cublas[SDCZ]symm", "cublas[CZ]hemm", "cublas[HSDCZ]gemmStridedBatched",
         cublasCgemm3mStridedBatched, cublasGemmStridedBatchedEx, "cublas[SDCZ]geam"]
  device-reads: [A, B]
  device-writes: [C]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SDCZ]syrk", cublasCsyrkEx, cublasCsyrk3mEx, "cublas[CZ]herk", cublasCherkEx,
         cublasCherk3mEx]
  device-reads: [A]
  device-writes: [C]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SDCZ]trsm"]
  device-reads: [A]
  device-writes: [B]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SDCZ]trmm"]
  device-reads: [A, B]
  device-writes: [C]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[HSDCZ]gemmBatched", cublasCgemm3mBatched, cublasGemmBatchedEx]
  device-tables: [Aarray, Barray, Carray]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cublas[SD]gemmGroupedBatched", cublasGemmGroupedBatchedEx]
  device-tables: [Aarray, Barray, Carray]
  ignores: [handle]
- name: ["cublas[SDCZ]trsmBatched"]
  device-tables: [A, B]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cublas[SDCZ]dgmm"]
  device-reads: [A, x]
  device-writes: [C]
  ignores: [handle]
- name: ["cublas[SDCZ]matinvBatched"]
  device-tables: [A, Ainv]
  device-writes: [info]
  ignores: [handle]
- name: ["cublas[SDCZ]geqrfBatched"]
  device-tables: [Aarray, TauArray]
  writes: [info]
  ignores: [handle]
- name: ["cublas[SDCZ]gelsBatched"]
  device-tables: [Aarray, Carray]
  device-writes: [devInfoArray]
  writes: [info]
  ignores: [handle]
- name: ["cublas[SDCZ]tpttr"]
  device-reads: [AP]
  device-writes: [A]
  ignores: [handle]
- name: ["cublas[SDCZ]trttp"]
  device-reads: [A]
  device-writes: [AP]
  ignores: [handle]
- name: ["cublas[SDCZ]getrfBatched"]
  device-tables: [A]
  device-writes: [P, info]
  ignores: [handle]
- name: ["cublas[SDCZ]getriBatched"]
  device-reads: [P]
  device-tables: [A, C]
  device-writes: [info]
  ignores: [handle]
- name: ["cublas[SDCZ]getrsBatched"]
  device-reads: [devIpiv]
  device-tables: [Aarray, Barray]
  writes: [info]
  ignores: [handle]
- name: [cublasUint8gemmBias]
  device-reads: [A, B]
  device-writes: [C]
  ignores: [handle]
