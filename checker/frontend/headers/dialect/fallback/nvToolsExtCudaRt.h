// The toolkit has moved this header.
#include <nvtx3/nvToolsExtCudaRt.h>
