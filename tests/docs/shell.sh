# shellcheck shell=bash
# Comes before each block of commands. It stops what a reader would stop with Ctrl-C.
set -eo pipefail

# The page has a server already, so this one only has to start.
kinema-server() { command kinema-server "$@" --stop-on-eof </dev/null; }

kinema() {
  if [[ $1 != view || ! -f $2 ]]; then
    command kinema "$@"
    return
  fi
  local line view
  exec 3< <(exec env -u KINEMA_SERVER kinema "$@" 2>&1)
  view=$!
  while read -r line <&3; do
    echo "$line"
    [[ $line != *Ctrl-C* ]] || kill "$view"
  done
  wait "$view"
}

# What a block has left in the background has to end well too.
await_job() { [[ -z ${!:-} ]] || wait $!; }
