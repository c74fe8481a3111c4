# Libraries that move buffers to and from files.

# HDF5. Its driver for GPUDirect Storage takes device memory too. A rank that selects
# nothing may pass anything, so the buffers are not checked.
- name: [H5Dwrite, H5Awrite, H5Dread, H5Aread]

# GPUDirect Storage
- name: cuFileRead
  params: [_, buffer]
  any-writes: [buffer]
- name: cuFileWrite
  params: [_, buffer]
  any-reads: [buffer]
- name: [cuFileBufRegister, cuFileBufDeregister]
  params: [buffer]
  ignores: [buffer]

# zlib
- name: gzread
  params: [_, buffer]
  writes: [buffer]
- name: gzwrite
  params: [_, buffer]
  reads: [buffer]
