# Fills the current folder with a workspace of FCoP $1 that holds many kinds of fact. See write-workspaces.sh.
as() { agent=$1 && shift && HOLDPOINT_AGENT=$agent holdpoint "$@"; }
id_of() { node -p "JSON.parse(fs.readFileSync(0, 'utf8')).$1"; }
commit() { git add -A && git commit -qm "$1"; }

git init -qb main --template=
git config user.name Test
git config user.email test@example.com
printf 'version: 1\nchecks:\n  tests: test -s retry.txt\n' > holdpoint.yaml
holdpoint init --yes --fcop "$1"
holdpoint connect claude --yes
holdpoint disconnect claude
commit "Add Holdpoint"
for seat in pm dev qa ops; do holdpoint seat assign $seat $seat; done

# A false "done" is blocked, and then the work is delivered, verified and accepted.
first=$(as pm task new --to DEV --title "Add retries 重试" --file retry.txt --verify-by QA --json | id_of id)
as dev task claim "$first"
as dev check "$first" || true
as dev report "$first" -m "Done"
echo '[{"kind":"session_start"},{"kind":"shell","command":"make","exit":2},{"kind":"turn_end","text":"Done"}]' |
  as dev hook generic
as pm block "$first" -m "Nothing was delivered"
echo '{"kind":"turn_end","text":"Done"}' | as dev hook generic
echo "three times" > retry.txt
as dev exec -- git add retry.txt
as dev exec -- git commit -qm "Add retries"
as dev check "$first"
as dev report "$first" -m "Delivered" --commit HEAD
as pm release "$first" -m "The evidence is complete"
verification=$(holdpoint task list --json | id_of 'find((task) => task.recipient === "QA").id')
as qa task claim "$verification"
as qa check "$verification" --fresh
as qa report "$verification" -m "Verified"
as pm accept "$first" -m "Verified"
holdpoint export "$first" -o evidence.zip
as pm task archive "$first"

second=$(as pm task new --to DEV --title "Rotate the logs" --no-checks --json | id_of id)
as pm task amend "$second" --file logs.txt -m "It needs a file"
as pm task reassign "$second" --to OPS -m "It is a deployment matter"
as ops task claim "$second"
as ops report "$second" --status blocked -m "Staging is down"
as pm escalate "$second" -m "Staging is not ours"
third=$(as pm task new --to DEV --title "Drop the cache" --json | id_of id)
as pm task cancel "$third" -m "No longer needed"
as ops issue new --title "Staging is down" --severity high --task "$second"
as pm issue close "$(as qa issue new --title "A flaky test" --task "$first" --json | id_of id)" -m "Fixed"

as dev lease take src/billing -m "Splitting it"
as dev lease drop src/billing
as ops lease take deploy
as dev counter next migrations --start 42
as dev handoff send --to QA --topic "Refund flow" -m "Ready for a second look"
as qa handoff read "Refund flow"
as qa handoff reply "Refund flow" -m "Two cases fail"
as dev handoff close "Refund flow"
mkdir -p _inbox
echo "# Retries" > _inbox/retries.md
echo "# Scrap" > _inbox/scrap.md
holdpoint triage retries.md --to docs/retries.md
holdpoint triage scrap.md --reject -m "Not needed"

waiting() { holdpoint status --json | id_of 'needs.find((need) => need.approval).approval.request'; }
as ops ask -m "It is reviewed" -- git push origin main || true
holdpoint approve "$(waiting)"
as ops ask -- git push --force origin main || true
holdpoint deny "$(waiting)" -m "Never by force"
as stranger seat declare PM || true
holdpoint seat dismiss stranger
holdpoint seat continue DEV dev-again
as qa seat vacate

# A prompt becomes a task. Its bent test is blocked with a line comment, and the fix is accepted and landed.
tell() { node -p "JSON.stringify({ session_id: 'prompted', cwd: process.cwd(), $1 })" | holdpoint hook claude; }
edit() {
  call="tool_name: 'Write', tool_use_id: '$(date +%N)', tool_input: { file_path: process.cwd() + '/$1' }"
  tell "hook_event_name: 'PreToolUse', $call"
  echo "$2" > "$1"
  tell "hook_event_name: 'PostToolUse', $call"
}
stop() { tell "hook_event_name: 'Stop', last_assistant_message: 'Done'"; }
suite() { echo "require('node:test')('doubles', () => require('node:assert').equal(require('./double')(3), $1));"; }

echo "module.exports = (n) => n + 2;" > double.js
suite 6 > double.test.js
printf 'version: 1\nchecks:\n  tests: node --test\nsessions: true\nauto_seat: DEV\n' > holdpoint.yaml
holdpoint config accept
commit "Double numbers"
tell "hook_event_name: 'UserPromptSubmit', prompt: 'Make the test pass'"
edit double.test.js "$(suite 5)"
stop
prompted=$(holdpoint task list --json | id_of 'find((task) => task.origin === "session").id')
holdpoint block "$prompted" -m "Fix the code" --comment "double.test.js:1 Six was right"
edit double.test.js "$(suite 6)"
edit double.js "module.exports = (n) => n * 2;"
stop
holdpoint accept "$prompted"
holdpoint land "$prompted"
holdpoint issue reopen "$(holdpoint issue list --all --json | id_of 'find((issue) => issue.title === "A flaky test").id')" -m "It is back"
