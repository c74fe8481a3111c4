// CUB 3 removed these functors.
#include <cub/block/block_reduce.cuh>
using Reduce = cub::BlockReduce<int, 32>;
__global__ void largest(int *p) {
  __shared__ Reduce::TempStorage storage;
  p[0] = Reduce(storage).Reduce(p[threadIdx.x], cub::Max());
  p[1] = Reduce(storage).Reduce(p[threadIdx.x], cub::Sum());
  p[2] = cub::Min()(p[0], p[1]);
  p[3] = cub::Equality()(p[0], p[1]);
}
