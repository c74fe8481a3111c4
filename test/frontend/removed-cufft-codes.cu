// The error codes that cuFFT has removed are read, as old helpers list them.
//
// REQUIRES: cuda-toolkit
// RUN: test ! -e %cuda/include/cufft.h || %cuptr check --strict %s

#include <cufft.h>

bool isUsersFault(cufftResult Result) {
  switch (Result) {
  case CUFFT_INCOMPLETE_PARAMETER_LIST:
  case CUFFT_INVALID_DEVICE:
  case CUFFT_LICENSE_ERROR:
  case CUFFT_PARSE_ERROR:
    return true;
  default:
    return false;
  }
}
