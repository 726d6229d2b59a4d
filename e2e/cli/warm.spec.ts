import { expect, test } from "../support/fixtures";

// The other tests trust a warm process to act as a new one would.
test("a warm command answers as a cold one, and leaves nothing to the next", async ({ project }) => {
  await project.json(["task", "new", "--to", "DEV", "--title", "加上 'retries'\tnow"]);
  const calls = [
    { args: ["task", "show", "9"] },
    { args: ["task", "list", "--json"], as: "dev", cwd: "fcop" },
    { args: ["task", "new", "--wrong"] },
    { args: ["exec", "--", "sh", "-c", 'cat; echo "$WORD" >&2; pwd; exit 7'], input: "a\n", env: { WORD: "b=\nc" } },
    { args: ["exec", "--", "sh", "-c", 'cat; echo "${WORD-unset} ${HOLDPOINT_AGENT-nobody}"', ""], cwd: "fcop" },
  ];
  for (const { args, ...options } of calls) {
    const cold = await project.run(args, { ...options, cold: true });
    expect(await project.run(args, options)).toEqual(cold);
    const words = args.map((word) => `'${word}'`).join(" ");
    const shown = await project.sh(`status=0; holdpoint ${words} 2>~/err || status=$?; echo $status`, options);
    expect([shown, project.read("../home/err")]).toEqual([`${cold.stdout}${cold.status}`.trim(), cold.stderr]);
  }
});
