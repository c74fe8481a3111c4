// Restores texture and surface references, which CUDA 12 removed.
#pragma once

#include <driver_types.h>
#include_next <cuda_runtime.h>
#include <cuda_runtime_api.h>

#include "../removed/references.h"
