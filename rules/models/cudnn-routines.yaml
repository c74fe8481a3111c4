# Written by scripts/generate-models from the headers of cudnn. Do not edit.

- name: [cudnnTransformTensor, cudnnSoftmaxForward, cudnnPoolingForward, cudnnActivationForward,
         cudnnLRNCrossChannelForward]
  device-reads: [x]
  device-writes: [y]
  reads: [alpha, beta]
- name: [cudnnTransformTensorEx, cudnnTransformFilter]
  device-reads: [srcData]
  device-writes: [destData]
  reads: [alpha, beta]
- name: [cudnnAddTensor]
  device-reads: [A]
  device-writes: [C]
  reads: [alpha, beta]
- name: [cudnnOpTensor]
  device-reads: [A]
  device-writes: [C]
  reads: [alpha1, alpha2, beta]
  cases:
    - {unless: "*alpha2 == 0", device-reads: [B]}
- name: [cudnnReduceTensor]
  device-reads: [A]
  device-writes: [C]
  reads: [alpha, beta]
  cases:
    - {unless: "indicesSizeInBytes == 0", device-writes: [indices]}
    - {unless: "workspaceSizeInBytes == 0", device-writes: [workspace]}
- name: [cudnnSetTensor]
  device-writes: [y]
  reads: [valuePtr]
- name: [cudnnScaleTensor]
  device-writes: [y]
  reads: [alpha]
- name: [cudnnDivisiveNormalizationForward]
  device-reads: [x, means]
  device-writes: [temp, temp2, y]
  reads: [alpha, beta]
- name: [cudnnBatchNormalizationForwardInference]
  device-reads: [x, bnScale, bnBias, estimatedMean, estimatedVariance]
  device-writes: [y]
  reads: [alpha, beta]
- name: [cudnnNormalizationForwardInference]
  device-reads: [x, normScale, normBias, estimatedMean, estimatedVariance]
  device-writes: [y]
  reads: [alpha, beta]
- name: [cudnnSpatialTfGridGeneratorForward]
  device-reads: [theta]
  device-writes: [grid]
- name: [cudnnSpatialTfSamplerForward]
  device-reads: [x, grid]
  device-writes: [y]
  reads: [alpha, beta]
- name: [cudnnDropoutForward]
  device-reads: [x]
  device-writes: [y, dropoutDesc@1]
  cases:
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnSoftmaxBackward]
  device-reads: [y, dy]
  device-writes: [dx]
  reads: [alpha, beta]
- name: [cudnnPoolingBackward, cudnnActivationBackward, cudnnLRNCrossChannelBackward]
  device-reads: [y, dy, x]
  device-writes: [dx]
  reads: [alpha, beta]
- name: [cudnnDivisiveNormalizationBackward]
  device-reads: [x, means, dy]
  device-writes: [temp, temp2, dx, dMeans]
  reads: [alpha, beta]
- name: [cudnnBatchNormalizationForwardTraining]
  device-reads: [x, bnScale, bnBias]
  device-writes: [y, resultRunningMean, resultRunningVariance, resultSaveMean, resultSaveInvVariance]
  reads: [alpha, beta]
- name: [cudnnBatchNormalizationForwardTrainingEx]
  device-reads: [xData, bnScale, bnBias]
  device-writes: [yData, resultRunningMean, resultRunningVariance, resultSaveMean, resultSaveInvVariance]
  reads: [alpha, beta]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workspace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnBatchNormalizationBackward]
  device-reads: [x, dy, bnScale, savedMean, savedInvVariance]
  device-writes: [dx, dBnScaleResult, dBnBiasResult]
  reads: [alphaDataDiff, betaDataDiff, alphaParamDiff, betaParamDiff]
- name: [cudnnBatchNormalizationBackwardEx]
  device-reads: [xData, dyData, bnScaleData, savedMean, savedInvVariance]
  device-writes: [dxData, dBnScaleData, dBnBiasData]
  reads: [alphaDataDiff, betaDataDiff, alphaParamDiff, betaParamDiff]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnNormalizationForwardTraining]
  device-reads: [xData, normScale, normBias]
  device-writes: [resultRunningMean, resultRunningVariance, resultSaveMean, resultSaveInvVariance, yData]
  reads: [alpha, beta]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workspace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnNormalizationBackward]
  device-reads: [xData, dyData, normScaleData, savedMean, savedInvVariance]
  device-writes: [dxData, dNormScaleData, dNormBiasData]
  reads: [alphaDataDiff, betaDataDiff, alphaParamDiff, betaParamDiff]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnSpatialTfGridGeneratorBackward]
  device-reads: [dgrid]
  device-writes: [dtheta]
- name: [cudnnSpatialTfSamplerBackward]
  device-reads: [x, dy, grid]
  device-writes: [dx, dgrid]
  reads: [alpha, beta, alphaDgrid, betaDgrid]
- name: [cudnnDropoutBackward]
  device-reads: [dy]
  device-writes: [dx, dropoutDesc@1]
  cases:
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnFindConvolutionForwardAlgorithm, cudnnFindConvolutionBackwardDataAlgorithm,
         cudnnFindConvolutionBackwardFilterAlgorithm]
  writes: [returnedAlgoCount, perfResults]
- name: [cudnnFindConvolutionForwardAlgorithmEx]
  device-reads: [x, w]
  device-writes: [y]
  writes: [returnedAlgoCount, perfResults]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnIm2Col]
  device-reads: [x]
  device-writes: [colBuffer]
- name: [cudnnReorderFilterAndBias]
  device-reads: [filterData]
  device-writes: [reorderedFilterData]
- name: [cudnnConvolutionForward]
  device-reads: [x, w]
  device-writes: [y]
  reads: [alpha, beta]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnConvolutionBiasActivationForward]
  device-reads: [x, w, bias]
  device-writes: [y]
  reads: [alpha1, alpha2]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "*alpha2 == 0", device-reads: [z]}
- name: [cudnnFindConvolutionBackwardDataAlgorithmEx]
  device-reads: [w, dy]
  device-writes: [dx]
  writes: [returnedAlgoCount, perfResults]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnConvolutionBackwardData]
  device-reads: [w, dy]
  device-writes: [dx]
  reads: [alpha, beta]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnFindConvolutionBackwardFilterAlgorithmEx]
  device-reads: [x, y]
  device-writes: [dw]
  writes: [returnedAlgoCount, perfResults]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnConvolutionBackwardFilter]
  device-reads: [x, dy]
  device-writes: [dw]
  reads: [alpha, beta]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
- name: [cudnnConvolutionBackwardBias]
  device-reads: [dy]
  device-writes: [db]
  reads: [alpha, beta]
- name: [cudnnRNNForward]
  device-reads: [devSeqLengths, x, hx]
  device-writes: [y, hy]
  cases:
    - {unless: "weightSpaceSize == 0", device-reads: [weightSpace]}
    - {unless: "workSpaceSize == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSize == 0", device-writes: [reserveSpace]}
- name: [cudnnMultiHeadAttnForward]
  device-reads: [devSeqLengthsQO, devSeqLengthsKV, queries, keys, values, weights]
  device-writes: [out]
  reads: [loWinIdx, hiWinIdx]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnRNNBackwardData_v8]
  device-reads: [devSeqLengths, y, dy, hx, dhy]
  device-writes: [dx, dhx]
  cases:
    - {unless: "weightSpaceSize == 0", device-reads: [weightSpace]}
    - {unless: "workSpaceSize == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSize == 0", device-writes: [reserveSpace]}
- name: [cudnnRNNBackwardWeights_v8]
  device-reads: [devSeqLengths, x, hx, y]
  device-writes: [dweightSpace]
  cases:
    - {unless: "workSpaceSize == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSize == 0", device-writes: [reserveSpace]}
- name: [cudnnMultiHeadAttnBackwardData]
  device-reads: [devSeqLengthsDQDO, devSeqLengthsDKDV, dout, queries, keys, values, weights]
  device-writes: [dqueries, dkeys, dvalues]
  reads: [loWinIdx, hiWinIdx]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnMultiHeadAttnBackwardWeights]
  device-reads: [queries, keys, values, dout, weights]
  device-writes: [dweights]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workSpace]}
    - {unless: "reserveSpaceSizeInBytes == 0", device-writes: [reserveSpace]}
- name: [cudnnCTCLoss]
  device-reads: [probs]
  device-writes: [costs, gradients]
  reads: [hostLabels, hostLabelLengths, hostInputLengths]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workspace]}
- name: [cudnnCTCLoss_v8]
  device-reads: [probs, labels, labelLengths, inputLengths]
  device-writes: [costs, gradients]
  cases:
    - {unless: "workSpaceSizeInBytes == 0", device-writes: [workspace]}
