// The launch is captured, and runs later. The probes must not spoil the capture.
// verdict: confirmed
#define LAST(array, count) array[count - 1]

__global__ void mark(int *values, int count) { LAST(values, count) = 1; }

int main() {
  int values[4];
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  if (cudaStreamCreate(&stream) || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)) return 2;
  mark<<<1, 1, 0, stream>>>(values, 4);
  if (cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&executable, graph, 0)) return 2;
  return cudaGraphLaunch(executable, stream) || cudaStreamSynchronize(stream);
}
