# shellcheck shell=bash
# Bash completion for cuptr. It asks the program for its commands, options and rules.

_cuptr() {
  local cuptr=$1 word=$2 option=$3 command=${COMP_WORDS[1]} choices
  # Bash splits `--format=json` into three words.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=

  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$cuptr" --help | sed -n 's/^  \([a-z][a-z-]*\) *- .*/\1/p')"
  elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    return
  elif [[ $option == --format ]]; then
    choices=$("$cuptr" "$command" --help | sed -n 's/^ *=\([a-z]*\) .*/\1/p')
  elif [[ $option == --checks || $command == explain ]]; then
    choices=$("$cuptr" explain | cut -d ' ' -f 1)
  elif [[ $option == --diff ]]; then
    choices="HEAD $(git for-each-ref --format='%(refname:short)' 2>/dev/null)"
  elif [[ $word == -* ]]; then
    choices=$("$cuptr" "$command" --help | sed -n 's/^  \(--\{0,1\}[a-z][a-z-]*\).*/\1/p')
  else
    return
  fi
  # Not `compgen -W`, which would expand what it is given.
  local all choice
  read -r -d '' -a all <<<"$choices"
  COMPREPLY=()
  for choice in "${all[@]}"; do
    [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
  done
}

complete -o default -F _cuptr cuptr
