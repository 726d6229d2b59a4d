import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "../support/fixtures";
import { expectConformance } from "./conformance";
import { familyLockName, readWorkspace } from "./files";

const EIGHT = [1, 2, 3, 4, 5, 6, 7, 8];

/** Says whether it got the family lock, and holds it until it is stopped. */
const TAKE_LOCK = `
import fcntl, os, sys, tempfile
folder = os.path.join(tempfile.gettempdir(), "fcop-v4-family-locks")
os.makedirs(folder, 0o700, exist_ok=True)
try:
    fcntl.flock(os.open(os.path.join(folder, sys.argv[1]), os.O_RDWR | os.O_CREAT, 0o600), fcntl.LOCK_EX | fcntl.LOCK_NB)
    print("held", flush=True)
except BlockingIOError:
    print("excluded", flush=True)
sys.stdin.read()`;

/** Makes a move wait for the file ../go, just before it removes the task from the inbox. */
const PAUSE_MOVE = `
const fs = require("node:fs");
for (const name of ["unlinkSync", "rmSync"]) {
  const remove = fs[name];
  fs[name] = (file, ...rest) => {
    if (/inbox.TASK-[^/]*md$/.test(file)) {
      fs.writeSync(2, "paused");
      while (!fs.existsSync("../go")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
    return remove(file, ...rest);
  };
}`;

test.use({ fcop: 4 });

test("Python and Holdpoint exclude each other from a family, and from no other", async ({ project }) => {
  test.skip(spawnSync("python3", ["-c", "import fcntl"]).status !== 0, "python3 is absent");
  const dispatch = async (title) => (await project.json(["task", "new", "--to", "DEV", "--title", title])).id;
  const [held, free] = [await dispatch("Held"), await dispatch("Free")];
  const python = async (task) => {
    const lock = familyLockName(readWorkspace(project.root).manifest.workspace_id, task);
    const { child, stop } = project.start("python3", ["-c", TAKE_LOCK, lock]);
    return { said: String(await once(child.stdout, "data")).trim(), stop };
  };

  const holder = await python(held);
  expect(holder.said).toBe("held");
  await project.json(["task", "claim", free], { as: "dev" });

  project.write("../pause.cjs", PAUSE_MOVE);
  const env = { NODE_OPTIONS: `--require ${project.path("../pause.cjs")}` };
  const claim = project.start("holdpoint", ["task", "claim", held], { as: "dev", env });
  const paused = once(claim.child.stderr, "data");
  // The same start-up, three times over, gives the claim every chance to get past the lock.
  await project.sh("holdpoint --version && holdpoint --version && holdpoint --version");
  expect(readWorkspace(project.root).receipts).toMatchObject([{ json: { task_id: free } }]);

  await holder.stop();
  expect(String(await paused)).toBe("paused");
  expect((await python(held)).said).toBe("excluded");
  claim.child.stdout.resume();
  project.write("../go");
  expect(await claim.closed).toEqual([0, null]);
  expect((await python(held)).said).toBe("held");
  expect(expectConformance(project.root).named(held).folder).toBe("_lifecycle/active");
});

test("eight creating at once get eight tasks, and eight claiming one give one attempt", async ({ project }) => {
  await project.sh(EIGHT.map((n) => `holdpoint seat assign DEV.${n} dev-${n}`).join("\n"));
  const created = await Promise.all(
    EIGHT.map((n) => project.json(["task", "new", "--to", "DEV", "--title", "Race"], { as: `dev-${n}` })),
  );
  const claims = await Promise.all(
    EIGHT.map((n) => project.run(["--json", "task", "claim", created[0].id], { as: `dev-${n}` })),
  );
  const outcomes = claims.map(({ stdout }) => JSON.parse(stdout).error?.code ?? "won");
  expect(outcomes.sort()).toEqual([...Array(7).fill("already_claimed"), "won"]);

  const { ofType, receipts } = expectConformance(project.root);
  expect(ofType("TASK")).toHaveLength(8);
  expect(receipts).toHaveLength(1);
});
