"""Usage: unmodelled.py MODELS_DIR CLANG_ARGUMENT...

Lists the functions that allocate, register, map, release, copy, set or launch, and have no row.
"""
import re
import sys
from pathlib import Path

import declarations
import rows

NEEDS_MODEL = re.compile(
    "Malloc|Alloc|Free|Memcpy|Memset|Launch|Register|Unregister|Map|Unmap|Symbol|MemHandle|AddressReserve"
    "|DevicePointer|(Im|Ex)portPointer|Array(3D)?(Create|Destroy)|KernelNode|HostNode|cudaDeviceReset")
HANDLES_NO_PROGRAM_MEMORY = re.compile(
    # Queries and settings.
    "GetParams|Attribute|GetAllocation|MapFlags"
    # Opaque handles, which the engine knows nothing about.
    "|Unregister(Resource|Callback|AsyncNotification)|MappedArray|MappedMipmappedArray")


def main() -> int:
    modelled = {name for files in ("runtime*.yaml", "driver*.yaml") for file in Path(sys.argv[1]).glob(files)
                for row in rows.read(file) for name in row["name"]}
    wanted = [name for name in declarations.read(sys.argv[2:]).functions
              if re.match("cu(da)?[A-Z]", name) and NEEDS_MODEL.search(name)
              and not HANDLES_NO_PROGRAM_MEMORY.search(name)]
    missing = sorted(set(wanted) - modelled)
    for name in missing:
        print(f"no model: {name}")
    print(f"{len(wanted)} functions need a model")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
