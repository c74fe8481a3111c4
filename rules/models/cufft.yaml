# cuFFT. The FFTW interface takes host memory, and has no rows.

- status-type: [cufftResult_t]

# Real data too must be aligned as complex numbers are.
- name: "cufftExec{C2C,R2C,C2R}"
  params: [plan, input, output]
  device-reads: [input]
  device-writes: [output]
  requires: [{pointer: input, align: 8}, {pointer: output, align: 8}]
- name: "cufftExec{Z2Z,D2Z,Z2D}"
  params: [plan, input, output]
  device-reads: [input]
  device-writes: [output]
  requires: [{pointer: input, align: 16}, {pointer: output, align: 16}]
- name: cufftXtExec
  params: [plan, input, output]
  device-reads: [input]
  device-writes: [output]
- name: cufftSetWorkArea
  params: [plan, workArea]
  device-writes: [workArea]
- name: [cufftPlanMany, cufftMakePlanMany, cufftMakePlanMany64, cufftXtMakePlanMany]
  params: [plan, rank, n, inembed]
  reads: [n, inembed]
# The device's function pointers, and the data for them, come in host arrays.
- name: cufftXtSetCallback
  params: [plan, callbacks, _, data]
  reads: [callbacks, data]
  keeps: [callbacks, data]
