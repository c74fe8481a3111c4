#!/usr/bin/env bash
# The last step of action.yml: checks, annotates, and lists the findings in the job summary.
set -euo pipefail

cuptr=${CUPTR:-$("$(dirname "$0")/find-cuptr.sh")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# In a container the checkout belongs to another user, so git refuses it. Old releases of git take
# the exception from a user's configuration alone; this one lasts as long as the step.
trust_checkout() {
  local config=$scratch/git/config folder
  mkdir "$scratch/git"
  git config --file "$config" include.path "${XDG_CONFIG_HOME:-$HOME/.config}/git/config"
  find "$(realpath "${GITHUB_WORKSPACE:-.}")" -name .git -prune -printf '%h\0' |
    while IFS= read -r -d '' folder; do
      git config --file "$config" --add safe.directory "$folder"
    done
  export XDG_CONFIG_HOME=$scratch
}
# A folder that cannot be searched holds nothing that the scan could read.
! command -v git >/dev/null || trust_checkout || true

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
scan --format=github >"$scratch/annotations" 2>"$scratch/log"
cat "$scratch/annotations"
cat "$scratch/log" >&2

# GitHub shows ten annotations of a kind for a step, and refuses a summary of more than 1 MiB.
# The text is indented, as code, so that none of it is taken for Markdown.
# list SED_SCRIPT: the annotations as text, after that edit.
list() {
  sed -E -e 's/^::([a-z]+) file=([^,]*),line=([0-9]+),col=([0-9]+),title=([^:]*)::/\2:\3:\4: \1: [\5] /' \
    -e 's/^::[a-z]+ file=([^,]*),title=([^:]*)::/\1: \2: /' -e "$1" \
    -e 's/%0D//g; s/%3A/:/g; s/%2C/,/g; s/%25/%/g; s/^/    /' "$scratch/annotations"
}
summarise() {
  local room=1000000
  printf '### cuptr\n\n'
  tail -c 20000 "$scratch/log" | sed 's/^/    /'
  echo
  list 's/%0A/\n        /g' >"$scratch/list"
  (($(wc -c <"$scratch/list") <= room)) || list 's/%0A.*//' >"$scratch/list"
  LC_ALL=C awk -v room="$room" '(room -= length + 1) >= 0 { print; next } { ++left }
    END { if (left) print "\n" left " more do not fit here. The log of the step has them all." }' "$scratch/list"
}
[[ -z ${GITHUB_STEP_SUMMARY:-} ]] || summarise >>"$GITHUB_STEP_SUMMARY"
exit "$worst"
