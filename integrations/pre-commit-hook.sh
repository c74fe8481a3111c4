#!/usr/bin/env bash
# The hook behind .pre-commit-hooks.yaml: `cuptr check ARGS...`, which may start with --package=TARBALL.
set -euo pipefail

if [[ ${1:-} == --package=* ]]; then
  export CUPTR_PACKAGE=${1#*=}
  shift
fi
cuptr=$("$(dirname "$0")/find-cuptr.sh")
exec "$cuptr" check "$@"
