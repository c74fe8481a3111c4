# NPP. Its thousands of functions name their parameters alike: those that start with `p`
# are the device's, results included, and those that start with `hp` or `a` the host's.
# Tables of levels and values changed sides between versions, and are left out.

- status-type: [NppStatus]

- name: "npp[is][A-Z]*"
  images:
    reads: [pSrc, pSrc1, pSrc2, pSrcY, pSrcCbCr, pTpl, pMask, pKernel, pXMap, pYMap, pConstant,
            pBatchList, pSrcBatchList, pSrc1BatchList, pSrc2BatchList, pDstBatchList,
            pBatchSrc, pBatchDst, pBatchROI, aSrc]
    writes: [pDst, pSrcDst, pDstX, pDstY, pDstCbCr, pDstMag, pDstAngle, pSqr, pHist, aDst]
  device-writes: [pBuffer, pDeviceBuffer, pScratchBuffer, pSum, pMean, pStdDev, pMin, pMax, pMinAbs,
                  pMaxAbs, pMinValue, pMaxValue, pMinIndex, pMaxIndex, pIndx, pMinIndx, pMaxIndx,
                  pIndexX, pIndexY, pNorm, pNormDiff, pNormRel, pDp, pError, pMSE, pPSNR, pSSIM,
                  pCounts, pValZC,
                  # Results with a value for each channel, in spite of their names.
                  aSum, aMean, aMin, aMax, aNorm, aNormDiff, aNormRel, aDp, aIndexX, aIndexY, aCounts]
  reads: [aCoeffs, aDstOrder]
  writes: [hpBufferSize, hpLevels]
- name: "nppi*DeviceC*"
  device-reads: [pSrc1, pConstant, pConstants]
  device-writes: [pDst, pSrcDst]
# Here aMin and aMax are limits, on the host.
- name: "nppiFloodFill*"
  device-writes: [pSrcDst, pBuffer]

# These wrap cudaMallocPitch, cudaMalloc and cudaFree.
- name: "nppiMalloc_*_C1"
  params: [width, height, step]
  allocate:
    into: return
    memory: device
    bytes: width * sizeof(*return)
    rows: height
    pitch: "*step"
    pitch-align: 256
    align: 256
    released-by: [nppiFree, cudaFree, cuMemFree]
- name: "nppiMalloc_*_C2"
  params: [width, height, step]
  allocate:
    into: return
    memory: device
    bytes: width * 2 * sizeof(*return)
    rows: height
    pitch: "*step"
    pitch-align: 256
    align: 256
    released-by: [nppiFree, cudaFree, cuMemFree]
- name: "nppiMalloc_*_C3"
  params: [width, height, step]
  allocate:
    into: return
    memory: device
    bytes: width * 3 * sizeof(*return)
    rows: height
    pitch: "*step"
    pitch-align: 256
    align: 256
    released-by: [nppiFree, cudaFree, cuMemFree]
- name: "nppiMalloc_*_C4"
  params: [width, height, step]
  allocate:
    into: return
    memory: device
    bytes: width * 4 * sizeof(*return)
    rows: height
    pitch: "*step"
    pitch-align: 256
    align: 256
    released-by: [nppiFree, cudaFree, cuMemFree]
- name: "nppsMalloc_*"
  params: [length]
  allocate:
    into: return
    memory: device
    bytes: length * sizeof(*return)
    align: 256
    released-by: [nppsFree, cudaFree, cuMemFree]
- name: [nppiFree, nppsFree]
  params: [pointer]
  release: {pointer: pointer, as: cudaFree}
