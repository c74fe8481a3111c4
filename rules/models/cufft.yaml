# cuFFT. The FFTW interface takes host memory, and has no rows.

- status-type: [cufftResult_t]

- name: ["cufftExec{C2C,R2C,C2R,Z2Z,D2Z,Z2D}", cufftXtExec]
  params: [plan, input, output]
  device-reads: [input]
  device-writes: [output]
- name: cufftSetWorkArea
  params: [plan, workArea]
  device-writes: [workArea]
- name: [cufftPlanMany, cufftMakePlanMany, cufftMakePlanMany64]
  params: [plan, rank, n]
  reads: [n]
