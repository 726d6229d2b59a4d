#!/bin/sh
# The start of every shim. It leaves the PATH first, or a version manager that searches the PATH would call it again.
shims=${0%/*}
capture=${shims%/shims/*}
program=${0##*/}
rest=:$PATH:
while :; do
  case $rest in
    *":$shims:"*) rest=${rest%%":$shims:"*}:${rest#*":$shims:"} ;;
    *) break ;;
  esac
done
rest=${rest#:}
PATH=${rest%:}
[ "${HOLDPOINT_CAPTURE-}" = "$capture" ] || exec "$program" "$@"

stand_in() {
  export HOLDPOINT_NODE_OPTIONS="${NODE_OPTIONS-}" NODE_OPTIONS=
  exec "$capture/own-node" "$capture/node/stand-in.cjs" "$@"
}
