# Written by scripts/generate-models from the headers of cusolver. Do not edit.

- name: [cusolverDnZZgesv, cusolverDnZCgesv, cusolverDnZKgesv, cusolverDnZEgesv, cusolverDnZYgesv,
         cusolverDnCCgesv, cusolverDnCEgesv, cusolverDnCKgesv, cusolverDnCYgesv, cusolverDnDDgesv,
         cusolverDnDSgesv, cusolverDnDHgesv, cusolverDnDBgesv, cusolverDnDXgesv, cusolverDnSSgesv,
         cusolverDnSHgesv, cusolverDnSBgesv, cusolverDnSXgesv]
  device-writes: [dA, dipiv, dB, dX, dWorkspace, d_info]
  writes: [iter]
- name: [cusolverDnZZgels, cusolverDnZCgels, cusolverDnZKgels, cusolverDnZEgels, cusolverDnZYgels,
         cusolverDnCCgels, cusolverDnCKgels, cusolverDnCEgels, cusolverDnCYgels, cusolverDnDDgels,
         cusolverDnDSgels, cusolverDnDHgels, cusolverDnDBgels, cusolverDnDXgels, cusolverDnSSgels,
         cusolverDnSHgels, cusolverDnSBgels, cusolverDnSXgels]
  device-writes: [dA, dB, dX, dWorkspace, d_info]
  writes: [iter]
- name: [cusolverDnIRSXgesv, cusolverDnIRSXgels]
  device-writes: [dA, dB, dX, dWorkspace, d_info]
  writes: [niters]
- name: ["cusolverDn[SDCZ]potrf"]
  device-writes: [A, Workspace, devInfo]
- name: ["cusolverDn[SDCZ]potrs"]
  device-reads: [A]
  device-writes: [B, devInfo]
- name: ["cusolverDn[SDCZ]potrfBatched"]
  device-tables: [Aarray]
  device-writes: [infoArray]
- name: ["cusolverDn[SDCZ]potrsBatched"]
  device-tables: [A, B]
  device-writes: [d_info]
- name: ["cusolverDn[SDCZ]potri", "cusolverDn[SDCZ]lauum"]
  device-writes: [A, work, devInfo]
- name: [cusolverDnXtrtri]
  device-writes: [A, bufferOnDevice, devInfo]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: ["cusolverDn[SDCZ]getrf"]
  device-writes: [A, Workspace, devIpiv, devInfo]
- name: ["cusolverDn[SDCZ]laswp"]
  device-reads: [devIpiv]
  device-writes: [A]
- name: ["cusolverDn[SDCZ]getrs"]
  device-reads: [A, devIpiv]
  device-writes: [B, devInfo]
- name: ["cusolverDn[SDCZ]geqrf"]
  device-writes: [A, TAU, Workspace, devInfo]
- name: ["cusolverDn[SD]orgqr", "cusolverDn[CZ]ungqr", "cusolverDn[SD]orgbr", "cusolverDn[CZ]ungbr",
         "cusolverDn[SD]orgtr", "cusolverDn[CZ]ungtr"]
  device-reads: [tau]
  device-writes: [A, work, info]
- name: ["cusolverDn[SD]ormqr", "cusolverDn[CZ]unmqr"]
  device-reads: [A, tau]
  device-writes: [C, work, devInfo]
- name: ["cusolverDn[SDCZ]sytrf"]
  device-writes: [A, ipiv, work, info]
- name: [cusolverDnXsytrs]
  device-reads: [A, ipiv]
  device-writes: [B, bufferOnDevice, info]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: ["cusolverDn[SDCZ]sytri"]
  device-reads: [ipiv]
  device-writes: [A, work, info]
- name: ["cusolverDn[SDCZ]gebrd"]
  device-writes: [A, D, E, TAUQ, TAUP, Work, devInfo]
- name: ["cusolverDn[SD]sytrd", "cusolverDn[CZ]hetrd"]
  device-writes: [A, d, e, tau, work, info]
- name: ["cusolverDn[SD]ormtr", "cusolverDn[CZ]unmtr"]
  device-writes: [A, tau, C, work, info]
- name: ["cusolverDn[SDCZ]gesvd"]
  device-writes: [A, S, work, info]
  cases:
    - {if: "jobu == 'A' or jobu == 'S'", device-writes: [U]}
    - {if: "jobvt == 'A' or jobvt == 'S'", device-writes: [VT]}
- name: ["cusolverDn[SD]syevd", "cusolverDn[CZ]heevd", "cusolverDn[SD]syevjBatched",
         "cusolverDn[CZ]heevjBatched", "cusolverDn[SD]syevj", "cusolverDn[CZ]heevj"]
  device-writes: [A, W, work, info]
- name: ["cusolverDn[SD]syevdx", "cusolverDn[CZ]heevdx"]
  device-writes: [A, W, work, info]
  writes: [meig]
- name: ["cusolverDn[SD]sygvdx", "cusolverDn[CZ]hegvdx"]
  device-writes: [A, B, W, work, info]
  writes: [meig]
- name: ["cusolverDn[SD]sygvd", "cusolverDn[CZ]hegvd", "cusolverDn[SD]sygvj", "cusolverDn[CZ]hegvj"]
  device-writes: [A, B, W, work, info]
- name: ["cusolverDn[SDCZ]gesvdjBatched", "cusolverDn[SDCZ]gesvdj"]
  device-writes: [A, S, work, info]
  cases:
    - {if: "jobz == 1", device-writes: [U, V]}
- name: ["cusolverDn[SDCZ]gesvdaStridedBatched"]
  device-reads: [d_A]
  device-writes: [d_S, d_work, d_info]
  writes: [h_R_nrmF]
  cases:
    - {if: "jobz == 1", device-writes: [d_U, d_V]}
- name: [cusolverDnXpotrf]
  device-writes: [A, bufferOnDevice, info]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXpotrs]
  device-reads: [A]
  device-writes: [B, info]
- name: [cusolverDnXgeqrf]
  device-writes: [A, tau, bufferOnDevice, info]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgetrf]
  device-writes: [A, ipiv, bufferOnDevice, info]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgetrs]
  device-reads: [A, ipiv]
  device-writes: [B, info]
- name: [cusolverDnXsyevd, cusolverDnXsyevBatched]
  device-writes: [A, W, bufferOnDevice, info]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXsyevdx]
  device-writes: [A, W, bufferOnDevice, info]
  writes: [meig64]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgeev]
  device-writes: [A, W, bufferOnDevice, info]
  cases:
    - {if: "jobvl == 1", device-writes: [VL]}
    - {if: "jobvr == 1", device-writes: [VR]}
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgesvd]
  device-writes: [A, S, bufferOnDevice, info]
  cases:
    - {if: "jobu == 'A' or jobu == 'S'", device-writes: [U]}
    - {if: "jobvt == 'A' or jobvt == 'S'", device-writes: [VT]}
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgesvdp]
  device-writes: [A, S, bufferOnDevice, d_info]
  writes: [h_err_sigma]
  cases:
    - {if: "jobz == 1", device-writes: [U, V]}
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXgesvdr]
  device-writes: [A, Srand, bufferOnDevice, d_info]
  cases:
    - {if: "jobu == 'A' or jobu == 'S'", device-writes: [Urand]}
    - {if: "jobv == 'A' or jobv == 'S'", device-writes: [Vrand]}
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverDnXlarft]
  device-reads: [V, tau]
  device-writes: [T, bufferOnDevice]
  cases:
    - {unless: "workspaceInBytesOnHost == 0", writes: [bufferOnHost]}
- name: [cusolverSpXcsrissymHost]
  reads: [csrRowPtrA, csrEndPtrA, csrColIndA]
  writes: [issym]
- name: ["cusolverSp[SDCZ]csrlsvluHost", "cusolverSp[SDCZ]csrlsvqrHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA, b]
  writes: [x, singularity]
- name: ["cusolverSp[SDCZ]csrlsvqr", "cusolverSp[SDCZ]csrlsvchol"]
  device-reads: [csrVal, csrRowPtr, csrColInd, b]
  device-writes: [x]
  writes: [singularity]
- name: ["cusolverSp[SDCZ]csrlsvcholHost"]
  reads: [csrVal, csrRowPtr, csrColInd, b]
  writes: [x, singularity]
- name: ["cusolverSp[SDCZ]csrlsqvqrHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA, b]
  writes: [rankA, x, p, min_norm]
- name: ["cusolverSp[SDCZ]csreigvsiHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA, x0]
  writes: [mu, x]
- name: ["cusolverSp[SDCZ]csreigvsi"]
  device-reads: [csrValA, csrRowPtrA, csrColIndA, x0]
  device-writes: [mu, x]
- name: ["cusolverSp[SDCZ]csreigsHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA]
  writes: [num_eigs]
- name: [cusolverSpXcsrsymrcmHost, cusolverSpXcsrsymmdqHost, cusolverSpXcsrsymamdHost]
  reads: [csrRowPtrA, csrColIndA]
  writes: [p]
- name: [cusolverSpXcsrmetisndHost]
  reads: [csrRowPtrA, csrColIndA, options]
  writes: [p]
- name: ["cusolverSp[SDCZ]csrzfdHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA]
  writes: [P, numnz]
- name: [cusolverSpXcsrpermHost]
  reads: [p, q]
  writes: [csrRowPtrA, csrColIndA, map, pBuffer]
- name: [cusolverSpXcsrqrAnalysisBatched, cusolverSpXcsrqrAnalysis, cusolverSpXcsrcholAnalysis]
  device-reads: [csrRowPtrA, csrColIndA]
- name: ["cusolverSp[SDCZ]csrqrsvBatched"]
  device-reads: [csrValA, csrRowPtrA, csrColIndA, b]
  device-writes: [x, pBuffer]
- name: [cusolverSpXcsrluAnalysisHost, cusolverSpXcsrqrAnalysisHost, cusolverSpXcsrcholAnalysisHost]
  reads: [csrRowPtrA, csrColIndA]
- name: ["cusolverSp[SDCZ]csrluFactorHost", "cusolverSp[SDCZ]csrcholFactorHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA]
  writes: [pBuffer]
- name: ["cusolverSp[SDCZ]csrluZeroPivotHost", "cusolverSp[SDCZ]csrqrZeroPivotHost",
         "cusolverSp[SDCZ]csrcholZeroPivotHost"]
  writes: [position]
- name: ["cusolverSp[SDCZ]csrluSolveHost", "cusolverSp[SDCZ]csrcholSolveHost"]
  reads: [b]
  writes: [x, pBuffer]
- name: [cusolverSpXcsrluNnzHost]
  writes: [nnzLRef, nnzURef]
- name: ["cusolverSp[SDCZ]csrluExtractHost"]
  writes: [P, Q, csrValL, csrRowPtrL, csrColIndL, csrValU, csrRowPtrU, csrColIndU, pBuffer]
- name: ["cusolverSp[SDCZ]csrqrSetupHost"]
  reads: [csrValA, csrRowPtrA, csrColIndA]
- name: ["cusolverSp[SDCZ]csrqrFactorHost", "cusolverSp[SDCZ]csrqrSolveHost"]
  writes: [b, x, pBuffer]
- name: ["cusolverSp[SDCZ]csrqrSetup"]
  device-reads: [csrValA, csrRowPtrA, csrColIndA]
- name: ["cusolverSp[SDCZ]csrqrFactor", "cusolverSp[SDCZ]csrqrSolve"]
  device-writes: [b, x, pBuffer]
- name: ["cusolverSp[SDCZ]csrcholFactor"]
  device-reads: [csrValA, csrRowPtrA, csrColIndA]
  device-writes: [pBuffer]
- name: ["cusolverSp[SDCZ]csrcholSolve"]
  device-reads: [b]
  device-writes: [x, pBuffer]
- name: [cusolverRfSetupHost]
  writes: [h_csrRowPtrA, h_csrColIndA, h_csrValA, h_csrRowPtrL, h_csrColIndL, h_csrValL, h_csrRowPtrU, h_csrColIndU, h_csrValU, h_P, h_Q]
- name: [cusolverRfSetupDevice]
  device-writes: [csrRowPtrA, csrColIndA, csrValA, csrRowPtrL, csrColIndL, csrValL, csrRowPtrU, csrColIndU, csrValU, P, Q]
- name: [cusolverRfResetValues]
  device-writes: [csrRowPtrA, csrColIndA, csrValA, P, Q]
- name: [cusolverRfSolve]
  device-writes: [P, Q, Temp, XF]
- name: [cusolverRfBatchSetupHost]
  writes: [h_csrRowPtrA, h_csrColIndA, h_csrValA_array, h_csrRowPtrL, h_csrColIndL, h_csrValL, h_csrRowPtrU, h_csrColIndU, h_csrValU, h_P, h_Q]
- name: [cusolverRfBatchResetValues]
  device-tables: [csrValA_array]
  device-writes: [csrRowPtrA, csrColIndA, P, Q]
- name: [cusolverRfBatchSolve]
  device-tables: [XF_array]
  device-writes: [P, Q, Temp]
