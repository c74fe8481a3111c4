// The toolkit has moved this header.
#include <nvtx3/nvToolsExtCuda.h>
