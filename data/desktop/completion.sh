# shellcheck shell=bash
# Bash completion for plyglass-cli. It asks the program, so it is never out of date.

_plyglass_cli_words() {
  local program=$1 command=$2 previous=$3 current=$4
  if [[ $COMP_CWORD == 1 || $command == help ]]; then
    "$program" --help | sed -nE 's/^  ([a-z-]+)  .*/\1/p'
  elif [[ $current == -* ]]; then
    "$program" help "$command" | sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p'
  elif [[ $previous == --game || ($COMP_CWORD == 2 && $command == new-bot) ]]; then
    "$program" list | sed -nE 's/^([a-z]+) \(.*/\1/p'
  elif [[ $COMP_CWORD == 2 && $command == new-assignment ]]; then
    "$program" new-assignment | sed -nE 's/^([a-z-]+)  .*/\1/p'
  elif [[ $previous == --player || $previous == --as ]]; then
    "$program" list | sed -nE '/^  Agents:/,/^$/s/^    ([a-z][a-z-]*) .*/\1/p' | sort -u
  fi
}

# With nothing to offer, the shell completes a file's name.
_plyglass_cli() {
  local words
  words=$(LANGUAGE=en _plyglass_cli_words "$1" "${COMP_WORDS[1]}" "$3" "$2" 2>/dev/null)
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _plyglass_cli plyglass-cli
