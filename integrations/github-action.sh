#!/usr/bin/env bash
# The step behind action.yml. Uses the cuptr that is installed, or else builds this one.
set -euo pipefail

cuptr=$(command -v cuptr || echo "$(dirname "$0")/../scripts/run")

arguments=()
# add_lines PREFIX TEXT: an argument for each line of TEXT.
add_lines() {
  local line
  while IFS= read -r line; do
    [[ -z $line ]] || arguments+=("$1$line")
  done <<<"$2"
}
add_lines "" "${INPUT_PATHS:-}"
add_lines --exclude= "${INPUT_EXCLUDE:-}"
add_lines --allow-partial= "${INPUT_ALLOW_PARTIAL:-}"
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
