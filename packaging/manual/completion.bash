# shellcheck shell=bash
# Completion for PROGRAM, whose table is made from its --help.

# Sets `takes` to what completes each flag and numbered positional of a command.
_PROGRAM_table() {
  case $1 in
    # TABLE
    *) takes=() ;;
  esac
}

_PROGRAM() {
  local cur prev words cword split
  _init_completion -s -n : || return
  local -A takes
  local i word place=0 server=()
  _PROGRAM_table ''
  for ((i = 1; i < cword; i++)); do
    word=${words[i]}
    [[ $word != --server ]] || server=("--server=${words[i + 1]}")
    [[ $word != --server=* ]] || server=("$word")
    if [[ $word == -* ]]; then
      [[ ${takes[$word]:-switch} == switch ]] || ((i++))
    elif [[ ${takes[0]-} == command* ]]; then
      _PROGRAM_table "$word"
    else
      ((place++))
    fi
  done

  local wanted=${takes[$place]-}
  if [[ $split == true ]] || ((i > cword)); then
    wanted=${takes[$prev]-}
  elif [[ $cur == -* || (-z $cur && -z $wanted) ]]; then
    wanted=choice
    for word in "${!takes[@]}"; do [[ $word != --* ]] || wanted+=" $word"; done
  fi

  case ${wanted%% *} in
    choice | command) mapfile -t COMPREPLY < <(compgen -W "${wanted#* }" -- "$cur") ;;
    folder) _filedir -d ;;
    file | either) _filedir ;;&
    session | either)
      # Not through compgen, which would expand what a server sends.
      while read -r word; do
        [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
      done < <(timeout 2 "$1" list --json "${server[@]}" 2>/dev/null | SESSION_NAMES)
      compopt -o filenames 2>/dev/null
      ;;
  esac
  return 0
}

complete -F _PROGRAM PROGRAM
