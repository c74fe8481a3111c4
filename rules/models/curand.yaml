# cuRAND's host API; device.yaml has its device API.
#
# A generator writes to the side that it was created for, just as a cuBLAS handle
# reads scalars on the side of its pointer mode, so it is modelled as one.

- status-type: [curandStatus]

- name: curandCreateGenerator
  params: [generator]
  create-handle: "*generator"
  set-pointer-mode: {handle: "*generator", device: 1}
- name: curandCreateGeneratorHost
  params: [generator]
  create-handle: "*generator"
- name:
    - curandGenerate
    - "curandGenerate{LongLong,Uniform,Normal,LogNormal,Poisson,Binomial}"
    - "curandGenerate{Uniform,Normal,LogNormal}Double"
    - "curandGenerate{Poisson,Binomial}Method"
  params: [generator, output]
  scalars: {handle: generator, writes: [output]}
# Slot 1 of a generator is its stream.
- name: curandSetStream
  params: [generator, stream]
  assign: {into: generator@1, value: stream}
# These leave the generator's side as it is.
- name:
    - curandSetPseudoRandomGeneratorSeed
    - curandSetGeneratorOffset
    - curandSetGeneratorOrdering
    - curandSetQuasiRandomGeneratorDimensions
    - curandGenerateSeeds
  params: [generator]
  ignores: [generator]

# These tables are the host's, and must be copied for a kernel to use them.
- name: ["curandGetDirectionVectors{32,64}", "curandGetScrambleConstants{32,64}"]
  params: [table]
  allocate: {into: "*table", memory: pageable}
- name: curandMakeMTGP32Constants
  params: [params, kernelParams]
  reads: [params]
  device-writes: [kernelParams]
- name: curandMakeMTGP32KernelState
  params: [states, params, kernelParams]
  reads: [params]
  device-writes: [states]
  device-reads: [kernelParams]
