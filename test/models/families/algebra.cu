// cuBLAS, cuBLASLt, cuSPARSE, cuSOLVER, cuFFT and cuRAND.
// REQUIRES: cuda-toolkit
// RUN: %verify %s
#include <cstdlib>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusolverSp.h>
#include <cusparse.h>

template <class T = float> static T *host() { return (T *)malloc(4096); }
template <class T = float> static T *device() {
  T *block;
  cudaMalloc(&block, 4096);
  return block;
}
const cublasOperation_t N = CUBLAS_OP_N;

void unusedOperands(cublasHandle_t blas, float *d, cuComplex *z, bool first) {
  const float zero = 0, one = 1, half = 0.5f, varies = first ? 0 : 1;
  cublasSgeam(blas, N, N, 4, 4, &one, d, 4, &zero, host(), 4, d, 4);
  cublasSgeam(blas, N, N, 4, 4, &zero, host(), 4, &one, d, 4, d, 4);
  cublasSgeam(blas, N, N, 4, 4, &one, d, 4, &varies, first ? host() : d, 4, d, 4);
  cublasSgeam(blas, N, N, 4, 4, &one, d, 4, &half, host(), 4, d, 4); // expect: host-pointer-to-kernel
  cublasSgemm(blas, N, N, 4, 4, 0, &one, host(), 4, host(), 4, &zero, d, 4);
  cublasSgemm(blas, N, N, 4, 0, 4, &one, d, 4, d, 4, &zero, host(), 4);
  cublasSgemm(blas, N, N, 4, 4, 4, &zero, host(), 4, d, 4, &one, d, 4);
  cublasSgemm(blas, N, N, 4, 4, 4, &zero, d, 4, d, 4, &zero, host(), 4); // expect: host-pointer-to-kernel
  const cuComplex none = make_cuComplex(0, 0), imaginary = {0, 1};
  cublasCgeam(blas, N, N, 4, 4, &imaginary, z, 4, &none, host<cuComplex>(), 4, z, 4);
  cublasCgeam(blas, N, N, 4, 4, &imaginary, host<cuComplex>(), 4, &none, z, 4, z, 4); // expect: host-pointer-to-kernel
}

void restoredMode(float *d) {
  cublasHandle_t blas;
  cublasPointerMode_t mode;
  cublasCreate(&blas);
  cublasGetPointerMode(blas, &mode);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSetSmCountTarget(blas, 4);
  cublasSasum(blas, 4, d, 1, host()); // expect: host-pointer-to-kernel
  cublasSetPointerMode(blas, mode);
  cublasSasum(blas, 4, d, 1, device()); // expect: device-pointer-on-host
}

template <class T> static cublasLtMatmulDesc_t with(cublasLtMatmulDescAttributes_t attribute, T value,
                                                    cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT) {
  cublasLtMatmulDesc_t desc;
  cublasLtMatmulDescCreate(&desc, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(desc, attribute, &value, sizeof value);
  cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
  return desc;
}
#define MATMUL(desc, scalar) cublasLtMatmul(lt, desc, scalar, d, at, d, at, scalar, d, at, d, at, nullptr, nullptr, 0, 0)

void descriptors(cublasLtHandle_t lt, cublasLtMatrixLayout_t at, float *d, cublasLtMatmulDesc_t unknown) {
  const auto bias = CUBLASLT_MATMUL_DESC_BIAS_POINTER, aux = CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER;
  const auto mode = CUBLASLT_MATMUL_DESC_POINTER_MODE;
  const float one = 1;
  MATMUL(with(bias, host()), &one);
  MATMUL(with(bias, device(), CUBLASLT_EPILOGUE_BIAS), &one);
  MATMUL(with(bias, host(), CUBLASLT_EPILOGUE_GELU_BIAS), &one);  // expect: host-pointer-to-kernel
  MATMUL(with(bias, host(), CUBLASLT_EPILOGUE_BGRADB), &one);     // expect: host-pointer-to-kernel
  MATMUL(with(aux, host(), CUBLASLT_EPILOGUE_RELU_AUX), &one);    // expect: host-pointer-to-kernel
  MATMUL(with(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, host()), &one); // expect: host-pointer-to-kernel
  float *onDevice = device(), *onHost = host(), *gone = device();
  MATMUL(unknown, onDevice);
  MATMUL(unknown, onHost);
  MATMUL(with(mode, CUBLASLT_POINTER_MODE_DEVICE), onDevice);
  MATMUL(with(mode, CUBLASLT_POINTER_MODE_DEVICE), onHost); // expect: host-pointer-to-kernel
  MATMUL(with(bias, d), onDevice);                          // expect: device-pointer-on-host
  cublasLtMatmulDesc_t stale = with(bias, gone, CUBLASLT_EPILOGUE_BIAS);
  cudaFree(gone);
  MATMUL(stale, &one); // expect: use-after-free
}

void sparse(cusparseHandle_t handle, float *scalar) {
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t x, y;
  int *columns = device<int>();
  size_t bytes;
  cusparseCreateCsr(&matrix, 4, 4, 4, device<int>(), columns, device(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&x, 4, host(), CUDA_R_32F);
  cusparseCreateDnVec(&y, 4, device(), CUDA_R_32F);
#define OPERANDS handle, CUSPARSE_OPERATION_NON_TRANSPOSE, scalar, matrix, x, scalar, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT
  cusparseSpMV_bufferSize(OPERANDS, &bytes);
  cusparseDnVecSetValues(x, device());
  cusparseSpMV(OPERANDS, nullptr);
  cusparseDnVecSetValues(y, host());
  cusparseSpMV(OPERANDS, nullptr); // expect: host-pointer-to-kernel
  cusparseDnVecSetValues(y, device());
  cudaFree(columns);
  cusparseSpMV(OPERANDS, nullptr); // expect: use-after-free
}

void vectors(cusolverDnHandle_t solver, gesvdjInfo_t params, float *d, int *info, signed char job) {
  cusolverDnSgesvd(solver, 'N', 'A', 4, 4, d, 4, d, host(), 4, d, 4, d, 64, nullptr, info);
  cusolverDnSgesvd(solver, 'O', job, 4, 4, d, 4, d, host(), 4, host(), 4, d, 64, nullptr, info);
  cusolverDnSgesvd(solver, 'N', 'S', 4, 4, d, 4, d, d, 4, host(), 4, d, 64, nullptr, info); // expect: host-pointer-to-kernel
  cusolverDnSgesvdj(solver, CUSOLVER_EIG_MODE_NOVECTOR, 0, 4, 4, d, 4, d, host(), 4, host(), 4, d, 64, info, params);
  cusolverDnSgesvdj(solver, CUSOLVER_EIG_MODE_VECTOR, 0, 4, 4, d, 4, d, d, 4, host(), 4, d, 64, info, params); // expect: host-pointer-to-kernel
}

void hostRoutines(cusolverSpHandle_t solver, cusparseMatDescr_t descr, int *rows) {
  cusolverSpXcsrsymrcmHost(solver, 4, 4, descr, rows, rows, host<int>());
  cusolverSpXcsrsymrcmHost(solver, 4, 4, descr, rows, rows, device<int>()); // expect: device-pointer-on-host
}

void transforms(cufftHandle plan, cufftComplex *spectrum) {
  cufftExecR2C(plan, device() + 2, spectrum);
  cufftExecR2C(plan, device() + 3, spectrum); // expect: misaligned-cast
}

__global__ void first(curandDirectionVectors32_t *vectors, unsigned *out) { *out = vectors[0][0]; }
void directions(unsigned *out) {
  curandDirectionVectors32_t *vectors;
  curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  first<<<1, 1>>>(vectors, out); // expect: host-pointer-to-kernel
}
