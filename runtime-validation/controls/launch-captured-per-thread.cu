// The launch names no stream, and is captured from the per-thread default one.
// verdict: confirmed
// flags: --default-stream per-thread
__global__ void mark(int *values) { values[0] = 1; }

int main() {
  int values[4];
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  if (cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal)) return 2;
  mark<<<1, 1>>>(values);
  if (cudaStreamEndCapture(cudaStreamPerThread, &graph) || cudaGraphInstantiate(&executable, graph, 0)) return 2;
  return cudaGraphLaunch(executable, 0) || cudaStreamSynchronize(0);
}
