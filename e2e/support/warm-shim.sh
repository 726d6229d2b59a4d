#!/bin/sh
# Stands in for `holdpoint` in a test's shell lines, and hands the command to a warm process. See warm.ts.
here=${0%/*}
call=$here/$$
PATH=${PATH#"$here":}

mkfifo "$call.reply"
exec 4<>"$call.reply"
{ printf '%s\0' "$PWD" "$#" "$@" && env -0; } >"$call"
echo $$ >"$here/requests"
while read -r reply <&4; do
  case $reply in
    cold) exec holdpoint "$@" 4<&- ;;
    input) cat >"$call.in" && echo $$ >"$here/requests" ;;
    *) break ;;
  esac
done
if test -s "$call.out"; then cat "$call.out"; fi
if test -s "$call.err"; then cat "$call.err" >&2; fi
exit "$reply"
