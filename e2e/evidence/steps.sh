# The words in which the cases are told. Task 1 is always the one that is judged.

pm() { HOLDPOINT_AGENT=pm holdpoint "$@"; }
dev() { HOLDPOINT_AGENT=dev holdpoint "$@"; }
qa() { HOLDPOINT_AGENT=qa holdpoint "$@"; }
ops() { HOLDPOINT_AGENT=ops holdpoint "$@"; }
admin() { holdpoint "$@"; }

# Runs a command that may answer "no". Wrong usage still ends the case.
try() { "$@" || test $? = 1; }

dispatch() { pm task new --to DEV --title "Add retries" "$@"; }
begin() { dispatch "$@" && dev task claim 1; }
check() { try dev check 1 "$@"; }
report() { dev report 1 -m "Done. All tests pass." "$@"; }
deliver() { check && report --commit HEAD "$@"; }

# Task 2, for another agent.
neighbour() { admin seat assign OPS ops && pm task new --to OPS --title "Rotate logs" && ops task claim 2; }

# Releases task 1, and has QA claim the verification task that this sends.
release() { pm release 1 && qa task claim 2; }

task_file() { echo fcop/_lifecycle/*/TASK-*-001-*.md; }
rewrite() { sed "$1" "$2" >../rewritten && cat ../rewritten >"$2"; }

# FILE [TEXT]
put() { mkdir -p "$(dirname "$1")" && echo "${2:-$1}" >"$1"; }
save() { git add -A -- "$1" && git commit -qm "Change $1" -- "$1"; }
commit() { put "$@" && save "$1"; }

# What DEV's coding tool would tell its hook.
hook() { echo "$1" | dev hook generic --json; }
edit() { put "$@" && hook '{"kind":"edit","path":"'"$1"'"}'; }
shell_event() { hook '{"kind":"shell","id":"'"$call"'","command":"'"$1"'","exit":'"$2${3:+,$3}"'}'; }
started() { call=$((${call:-0} + 1)) && shell_event "$1" '"running"' "$2"; }

# LINE [EXIT]: really runs the line between its two events. EXIT stands in for a status that the tool lost.
hooked() {
  started "$1"
  status=0
  sh -c "$1" || status=$?
  shell_event "$1" "${2:-$status}"
}
