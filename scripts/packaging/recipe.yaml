# Wraps the tree that scripts/package has built. It needs no other package, so it fits any environment.
package:
  name: cuptr
  version: ${{ env.get("CUPTR_VERSION") }}

source:
  path: ${{ env.get("CUPTR_TREE") }}
  use_gitignore: false

build:
  script: cp -r bin lib share "$PREFIX"
  dynamic_linking:
    binary_relocation: false
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=${{ env.get("CUPTR_GLIBC") }}

about:
  summary: A static checker for CUDA pointer misuse
  license: Apache-2.0 WITH LLVM-exception
  license_file:
    - share/doc/cuptr/LICENSE
    - share/doc/cuptr/licenses/
