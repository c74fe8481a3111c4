# Written by scripts/generate-models from the headers of cusparse. Do not edit.

- name: [cusparseGetVersion, cusparseSetStream, cusparseGetStream, "cusparse[SDCZ]gemvi_bufferSize",
         "cusparse[SDCZ]bsrsv2_bufferSize", "cusparse[SDCZ]bsrsv2_bufferSizeExt",
         "cusparse[SDCZ]bsrsm2_bufferSize", "cusparse[SDCZ]bsrsm2_bufferSizeExt",
         "cusparse[SDCZ]csrilu02_numericBoost", "cusparse[SDCZ]csrilu02_bufferSize",
         "cusparse[SDCZ]csrilu02_bufferSizeExt", "cusparse[SDCZ]bsrilu02_numericBoost",
         "cusparse[SDCZ]bsrilu02_bufferSize", "cusparse[SDCZ]bsrilu02_bufferSizeExt",
         "cusparse[SDCZ]csric02_bufferSize", "cusparse[SDCZ]csric02_bufferSizeExt",
         "cusparse[SDCZ]bsric02_bufferSize", "cusparse[SDCZ]bsric02_bufferSizeExt",
         "cusparse[SDCZ]gtsv2_bufferSizeExt", "cusparse[SDCZ]gtsv2_nopivot_bufferSizeExt",
         "cusparse[SDCZ]gtsv2StridedBatch_bufferSizeExt",
         "cusparse[SDCZ]gtsvInterleavedBatch_bufferSizeExt",
         "cusparse[SDCZ]gpsvInterleavedBatch_bufferSizeExt", "cusparse[SDCZ]csrgeam2_bufferSizeExt",
         "cusparse[SDCZ]gebsr2gebsc_bufferSize", "cusparse[SDCZ]gebsr2gebsc_bufferSizeExt",
         "cusparse[SDCZ]csr2gebsr_bufferSize", "cusparse[SDCZ]csr2gebsr_bufferSizeExt",
         "cusparse[SDCZ]gebsr2gebsr_bufferSize", "cusparse[SDCZ]gebsr2gebsr_bufferSizeExt",
         cusparseCreateIdentityPermutation, cusparseXcoosort_bufferSizeExt,
         cusparseXcsrsort_bufferSizeExt, cusparseXcscsort_bufferSizeExt,
         "cusparse[SDCZ]csru2csr_bufferSizeExt", "cusparse[HSD]pruneDense2csr_bufferSizeExt",
         "cusparse[HSD]pruneCsr2csr_bufferSizeExt",
         "cusparse[HSD]pruneDense2csrByPercentage_bufferSizeExt",
         "cusparse[HSD]pruneCsr2csrByPercentage_bufferSizeExt", cusparseCsr2cscEx2_bufferSize]
  ignores: [handle]
- name: ["cusparse[SDCZ]gemvi"]
  device-reads: [A, xVal, xInd]
  device-writes: [y, pBuffer]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cusparse[SDCZ]bsrmv"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA, x]
  device-writes: [y]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cusparse[SDCZ]bsrxmv"]
  device-reads: [bsrSortedValA, bsrSortedMaskPtrA, bsrSortedRowPtrA, bsrSortedEndPtrA, bsrSortedColIndA, x]
  device-writes: [y]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cusparse[SDCZ]bsrsv2_analysis"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA]
  device-writes: [pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]bsrsv2_solve"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA, f]
  device-writes: [x, pBuffer]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cusparse[SDCZ]bsrmm"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA, B]
  device-writes: [C]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cusparse[SDCZ]bsrsm2_analysis"]
  device-reads: [bsrSortedVal, bsrSortedRowPtr, bsrSortedColInd]
  device-writes: [pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]bsrsm2_solve"]
  device-reads: [bsrSortedVal, bsrSortedRowPtr, bsrSortedColInd, B]
  device-writes: [X, pBuffer]
  scalars: {handle: handle, reads: [alpha]}
- name: ["cusparse[SDCZ]csrilu02_analysis", "cusparse[SDCZ]csric02_analysis"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]csrilu02", "cusparse[SDCZ]csric02"]
  device-reads: [csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [csrSortedValA_valM, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]bsrilu02_analysis", "cusparse[SDCZ]bsrilu02", "cusparse[SDCZ]bsric02"]
  device-reads: [bsrSortedRowPtr, bsrSortedColInd]
  device-writes: [bsrSortedVal, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]bsric02_analysis"]
  device-reads: [bsrSortedVal, bsrSortedRowPtr, bsrSortedColInd]
  device-writes: [pInputBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]gtsv2", "cusparse[SDCZ]gtsv2_nopivot"]
  device-reads: [dl, d, du]
  device-writes: [B, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]gtsv2StridedBatch"]
  device-reads: [dl, d, du]
  device-writes: [x, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]gtsvInterleavedBatch"]
  device-writes: [dl, d, du, x, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]gpsvInterleavedBatch"]
  device-writes: [ds, dl, d, du, dw, x, pBuffer]
  ignores: [handle]
- name: [cusparseXcsrgeam2Nnz]
  device-reads: [csrSortedRowPtrA, csrSortedColIndA, csrSortedRowPtrB, csrSortedColIndB]
  device-writes: [csrSortedRowPtrC, workspace]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[SDCZ]csrgeam2"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA, csrSortedValB, csrSortedRowPtrB, csrSortedColIndB]
  device-writes: [csrSortedValC, csrSortedRowPtrC, csrSortedColIndC, pBuffer]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: ["cusparse[SDCZ]csrcolor"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA]
  ignores: [handle]
- name: ["cusparse[SDCZ]nnz"]
  device-reads: [A]
  device-writes: [nnzPerRowCol]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[SDCZ]nnz_compress"]
  device-reads: [csrSortedValA, csrSortedRowPtrA]
  device-writes: [nnzPerRow]
  ignores: [handle]
- name: ["cusparse[SDCZ]csr2csr_compress"]
  device-reads: [csrSortedValA, csrSortedColIndA, csrSortedRowPtrA, nnzPerRow]
  device-writes: [csrSortedValC, csrSortedColIndC, csrSortedRowPtrC]
  ignores: [handle]
- name: [cusparseXcoo2csr]
  device-reads: [cooRowInd]
  device-writes: [csrSortedRowPtr]
  ignores: [handle]
- name: [cusparseXcsr2coo]
  device-reads: [csrSortedRowPtr]
  device-writes: [cooRowInd]
  ignores: [handle]
- name: [cusparseXcsr2bsrNnz]
  device-reads: [csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [bsrSortedRowPtrC]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[SDCZ]csr2bsr"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC]
  ignores: [handle]
- name: ["cusparse[SDCZ]bsr2csr", "cusparse[SDCZ]gebsr2csr"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA]
  device-writes: [csrSortedValC, csrSortedRowPtrC, csrSortedColIndC]
  ignores: [handle]
- name: ["cusparse[SDCZ]gebsr2gebsc"]
  device-reads: [bsrSortedVal, bsrSortedRowPtr, bsrSortedColInd]
  device-writes: [bscVal, bscRowInd, bscColPtr, pBuffer]
  ignores: [handle]
- name: [cusparseXgebsr2csr]
  device-reads: [bsrSortedRowPtrA, bsrSortedColIndA]
  device-writes: [csrSortedRowPtrC, csrSortedColIndC]
  ignores: [handle]
- name: [cusparseXcsr2gebsrNnz]
  device-reads: [csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [bsrSortedRowPtrC, pBuffer]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[SDCZ]csr2gebsr"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC, pBuffer]
  ignores: [handle]
- name: [cusparseXgebsr2gebsrNnz]
  device-reads: [bsrSortedRowPtrA, bsrSortedColIndA]
  device-writes: [bsrSortedRowPtrC, pBuffer]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[SDCZ]gebsr2gebsr"]
  device-reads: [bsrSortedValA, bsrSortedRowPtrA, bsrSortedColIndA]
  device-writes: [bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC, pBuffer]
  ignores: [handle]
- name: [cusparseXcoosortByRow, cusparseXcoosortByColumn]
  device-writes: [cooRowsA, cooColsA, P, pBuffer]
  ignores: [handle]
- name: [cusparseXcsrsort]
  device-reads: [csrRowPtrA]
  device-writes: [csrColIndA, P, pBuffer]
  ignores: [handle]
- name: [cusparseXcscsort]
  device-reads: [cscColPtrA]
  device-writes: [cscRowIndA, P, pBuffer]
  ignores: [handle]
- name: ["cusparse[SDCZ]csru2csr", "cusparse[SDCZ]csr2csru"]
  device-reads: [csrRowPtr]
  device-writes: [csrVal, csrColInd, pBuffer]
  ignores: [handle]
- name: ["cusparse[HS]pruneDense2csrNnz", "cusparse[HSD]pruneDense2csrNnzByPercentage"]
  device-reads: [A]
  device-writes: [csrRowPtrC, pBuffer]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: [cusparseDpruneDense2csrNnz]
  device-reads: [A]
  device-writes: [csrSortedRowPtrC, pBuffer]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[HSD]pruneDense2csr", "cusparse[HSD]pruneDense2csrByPercentage"]
  device-reads: [A, csrSortedRowPtrC]
  device-writes: [csrSortedValC, csrSortedColIndC, pBuffer]
  ignores: [handle]
- name: ["cusparse[HSD]pruneCsr2csrNnz", "cusparse[HSD]pruneCsr2csrNnzByPercentage"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA]
  device-writes: [csrSortedRowPtrC, pBuffer]
  scalars: {handle: handle, writes: [nnzTotalDevHostPtr]}
- name: ["cusparse[HSD]pruneCsr2csr", "cusparse[HSD]pruneCsr2csrByPercentage"]
  device-reads: [csrSortedValA, csrSortedRowPtrA, csrSortedColIndA, csrSortedRowPtrC]
  device-writes: [csrSortedValC, csrSortedColIndC, pBuffer]
  ignores: [handle]
- name: [cusparseCsr2cscEx2]
  device-reads: [csrVal, csrRowPtr, csrColInd]
  device-writes: [cscVal, cscColPtr, cscRowInd, buffer]
  ignores: [handle]
- name: [cusparseCreateSpVec, cusparseCreateConstSpVec]
  create-handle: "*spVecDescr"
  assign:
    - {into: "*spVecDescr@1", value: values}
    - {into: "*spVecDescr@2", value: indices}
- name: [cusparseDestroySpVec, cusparseSpVecGet, cusparseConstSpVecGet, cusparseSpVecGetIndexBase]
  ignores: [spVecDescr]
- name: [cusparseSpVecGetValues, cusparseConstSpVecGetValues]
  assign: {into: "*values", value: spVecDescr@1}
- name: [cusparseSpVecSetValues]
  assign:
    - {into: "spVecDescr@1", value: values}
- name: [cusparseCreateDnVec, cusparseCreateConstDnVec]
  create-handle: "*dnVecDescr"
  assign:
    - {into: "*dnVecDescr@1", value: values}
- name: [cusparseDestroyDnVec, cusparseDnVecGet, cusparseConstDnVecGet]
  ignores: [dnVecDescr]
- name: [cusparseDnVecGetValues, cusparseConstDnVecGetValues]
  assign: {into: "*values", value: dnVecDescr@1}
- name: [cusparseDnVecSetValues]
  assign:
    - {into: "dnVecDescr@1", value: values}
- name: [cusparseDestroySpMat, cusparseSpMatGetFormat, cusparseSpMatGetIndexBase,
         cusparseSpMatGetSize, cusparseSpMatGetStridedBatch, cusparseCooSetStridedBatch,
         cusparseCsrSetStridedBatch, cusparseBsrSetStridedBatch, cusparseSpMatGetAttribute,
         cusparseSpMatSetAttribute, cusparseCsrGet, cusparseConstCsrGet, cusparseCscGet,
         cusparseConstCscGet, cusparseCooGet, cusparseConstCooGet, cusparseBlockedEllGet,
         cusparseConstBlockedEllGet]
  ignores: [spMatDescr]
- name: [cusparseSpMatGetValues, cusparseConstSpMatGetValues]
  assign: {into: "*values", value: spMatDescr@1}
- name: [cusparseSpMatSetValues]
  assign:
    - {into: "spMatDescr@1", value: values}
- name: [cusparseCreateCsr, cusparseCreateConstCsr]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: csrValues}
    - {into: "*spMatDescr@2", value: csrRowOffsets}
    - {into: "*spMatDescr@3", value: csrColInd}
- name: [cusparseCreateCsc, cusparseCreateConstCsc]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: cscValues}
    - {into: "*spMatDescr@2", value: cscColOffsets}
    - {into: "*spMatDescr@3", value: cscRowInd}
- name: [cusparseCsrSetPointers]
  assign:
    - {into: "spMatDescr@1", value: csrValues}
    - {into: "spMatDescr@2", value: csrRowOffsets}
    - {into: "spMatDescr@3", value: csrColInd}
- name: [cusparseCscSetPointers]
  assign:
    - {into: "spMatDescr@1", value: cscValues}
    - {into: "spMatDescr@2", value: cscColOffsets}
    - {into: "spMatDescr@3", value: cscRowInd}
- name: [cusparseCreateBsr, cusparseCreateConstBsr]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: bsrValues}
    - {into: "*spMatDescr@2", value: bsrRowOffsets}
    - {into: "*spMatDescr@3", value: bsrColInd}
- name: [cusparseCreateCoo, cusparseCreateConstCoo]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: cooValues}
    - {into: "*spMatDescr@2", value: cooRowInd}
    - {into: "*spMatDescr@3", value: cooColInd}
- name: [cusparseCooSetPointers]
  assign:
    - {into: "spMatDescr@1", value: cooValues}
    - {into: "spMatDescr@2", value: cooRows}
    - {into: "spMatDescr@3", value: cooColumns}
- name: [cusparseCreateBlockedEll, cusparseCreateConstBlockedEll]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: ellValue}
    - {into: "*spMatDescr@2", value: ellColInd}
- name: [cusparseCreateSlicedEll, cusparseCreateConstSlicedEll]
  create-handle: "*spMatDescr"
  assign:
    - {into: "*spMatDescr@1", value: sellValues}
    - {into: "*spMatDescr@2", value: sellSliceOffsets}
    - {into: "*spMatDescr@3", value: sellColInd}
- name: [cusparseCreateDnMat, cusparseCreateConstDnMat]
  create-handle: "*dnMatDescr"
  assign:
    - {into: "*dnMatDescr@1", value: values}
- name: [cusparseDestroyDnMat, cusparseDnMatGet, cusparseConstDnMatGet,
         cusparseDnMatSetStridedBatch, cusparseDnMatGetStridedBatch]
  ignores: [dnMatDescr]
- name: [cusparseDnMatGetValues, cusparseConstDnMatGetValues]
  assign: {into: "*values", value: dnMatDescr@1}
- name: [cusparseDnMatSetValues]
  assign:
    - {into: "dnMatDescr@1", value: values}
- name: [cusparseAxpby]
  device-reads: [vecX@1, vecX@2]
  device-writes: [vecY@1]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseGather]
  device-reads: [vecY@1]
  device-writes: [vecX@1, vecX@2]
  ignores: [handle]
- name: [cusparseScatter]
  device-reads: [vecX@1, vecX@2]
  device-writes: [vecY@1]
  ignores: [handle]
- name: [cusparseRot]
  device-writes: [vecX@1, vecX@2, vecY@1]
  scalars: {handle: handle, reads: [c_coeff, s_coeff]}
- name: [cusparseSpVV_bufferSize]
  ignores: [vecX, vecY, handle]
- name: [cusparseSpVV]
  device-reads: [vecX@1, vecX@2, vecY@1]
  device-writes: [externalBuffer]
  scalars: {handle: handle, writes: [result]}
- name: [cusparseSparseToDense_bufferSize, cusparseDenseToSparse_bufferSize]
  ignores: [matA, matB, handle]
- name: [cusparseSparseToDense]
  device-reads: [matA@1, matA@2, matA@3]
  device-writes: [matB@1, externalBuffer]
  ignores: [handle]
- name: [cusparseDenseToSparse_analysis]
  device-writes: [externalBuffer]
  ignores: [matA, matB, handle]
- name: [cusparseDenseToSparse_convert]
  device-reads: [matA@1]
  device-writes: [matB@1, matB@2, matB@3, externalBuffer]
  ignores: [handle]
- name: [cusparseSpMV]
  device-reads: [matA@1, matA@2, matA@3, vecX@1]
  device-writes: [vecY@1, externalBuffer]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSpMV_bufferSize, cusparseSpSV_bufferSize]
  ignores: [matA, vecX, vecY, handle]
- name: [cusparseSpMV_preprocess, cusparseSpSV_analysis]
  device-writes: [externalBuffer]
  ignores: [matA, vecX, vecY, handle]
- name: [cusparseSpSV_solve]
  device-reads: [matA@1, matA@2, matA@3, vecX@1]
  device-writes: [vecY@1]
  scalars: {handle: handle, reads: [alpha]}
- name: [cusparseSpSV_updateMatrix, cusparseSpSM_updateMatrix]
  device-writes: [newValues]
  ignores: [handle]
- name: [cusparseSpSM_bufferSize, cusparseSpMM_bufferSize, cusparseSDDMM_bufferSize,
         cusparseSpMMOp_createPlan]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpSM_analysis, cusparseSpMM_preprocess, cusparseSDDMM_preprocess]
  device-writes: [externalBuffer]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpSM_solve]
  device-reads: [matA@1, matA@2, matA@3, matB@1]
  device-writes: [matC@1]
  scalars: {handle: handle, reads: [alpha]}
- name: [cusparseSpMM]
  device-reads: [matA@1, matA@2, matA@3, matB@1]
  device-writes: [matC@1, externalBuffer]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSpGEMM_workEstimation, cusparseSpGEMMreuse_workEstimation]
  device-writes: [externalBuffer1]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpGEMM_estimateMemory]
  device-writes: [externalBuffer3]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpGEMM_compute]
  device-reads: [matA@1, matA@2, matA@3, matB@1, matB@2, matB@3]
  device-writes: [externalBuffer2]
  ignores: [matC]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSpGEMM_copy]
  device-reads: [matA@1, matA@2, matA@3, matB@1, matB@2, matB@3]
  device-writes: [matC@1, matC@2, matC@3]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSpGEMMreuse_nnz]
  device-writes: [externalBuffer2, externalBuffer3, externalBuffer4]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpGEMMreuse_copy]
  device-writes: [externalBuffer5]
  ignores: [matA, matB, matC, handle]
- name: [cusparseSpGEMMreuse_compute]
  device-reads: [matA@1, matA@2, matA@3, matB@1, matB@2, matB@3]
  ignores: [matC]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSDDMM]
  device-reads: [matA@1, matB@1]
  device-writes: [matC@1, matC@2, matC@3, externalBuffer]
  scalars: {handle: handle, reads: [alpha, beta]}
- name: [cusparseSpMMOp]
  device-writes: [externalBuffer]
