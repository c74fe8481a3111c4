// The headers whose functions have models. Not every toolkit has every library.

#include <cuda.h>
#include <cuda_runtime.h>

#if __has_include(<nvrtc.h>)
#include <nvrtc.h>
#endif
#if __has_include(<cublas_v2.h>)
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>
#endif
#if __has_include(<cufftXt.h>)
#include <cufftXt.h>
#endif
#if __has_include(<curand.h>)
#include <curand.h>
#endif
#if __has_include(<cusparse.h>)
#include <cusparse.h>
#endif
#if __has_include(<cusolverDn.h>)
#include <cusolverDn.h>
#include <cusolverRf.h>
#include <cusolverSp.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>
#endif
#if __has_include(<nccl.h>)
#include <nccl.h>
#endif
#if __has_include(<cudnn.h>)
#include <cudnn.h>
#endif
#if __has_include(<cutensor.h>)
#include <cutensor.h>
#endif
#if __has_include(<npp.h>)
#include <npp.h>
#endif
#if __has_include(<nvshmem_host.h>)
#include <nvshmem_host.h>
#endif
#if __has_include(<mpi.h>)
#include <mpi.h>
#endif

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>
