#!/usr/bin/env bash
# The step behind action.yml. Uses the cuptr that is installed, or else builds this one.
set -euo pipefail

cuptr=$(command -v cuptr || echo "$(dirname "$0")/../scripts/run")

arguments=()
while IFS= read -r path; do
  [[ -z $path ]] || arguments+=("$path")
done <<<"${INPUT_PATHS:-}"
[[ -z ${INPUT_BUILD_DIR:-} ]] || arguments+=(-p "$INPUT_BUILD_DIR")
[[ -z ${INPUT_BASELINE:-} ]] || arguments+=("--baseline=$INPUT_BASELINE")
[[ -z ${INPUT_DIFF:-} ]] || arguments+=("--diff=$INPUT_DIFF")
read -r -d '' -a more <<<"${INPUT_ARGS:-}" || true

worst=0
# Every scan but the first comes from the cache.
scan() {
  "$cuptr" check "$@" "${arguments[@]}" "${more[@]}" || worst=$(($? > worst ? $? : worst))
}
[[ -z ${INPUT_SARIF:-} ]] || scan --format=sarif -o "$INPUT_SARIF"
[[ -z ${INPUT_HTML:-} ]] || scan --format=html -o "$INPUT_HTML"
scan --format=github
exit "$worst"
