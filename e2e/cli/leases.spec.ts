import { expect, test } from "../support/fixtures";

const words = (line: string) => line.split(" ");

test("of 8 processes that race, one gets the lease and each gets its own number", async ({ project }) => {
  test.slow();
  await project.sh("echo 'auto_seat: DEV' > holdpoint.yaml && holdpoint config accept");
  const agents = Array.from({ length: 8 }, (_, index) => `racer-${index}`);
  const names = ["src/", "src/app.ts", "src/*.ts", "**/app.ts"];

  const takes = await Promise.all(
    agents.map((as, index) => project.run(["--json", "lease", "take", names[index % names.length]], { as })),
  );
  const answers = takes.map(({ stdout }) => JSON.parse(stdout));
  expect(answers.flatMap(({ error }) => error?.code ?? [])).toEqual(Array(7).fill("leased"));
  expect((await project.json(words("lease list"))).leases).toEqual(answers.filter(({ error }) => !error));

  const numbers = await Promise.all(
    agents.map((as) => project.sh("holdpoint counter next migrations --start 42", { as })),
  );
  expect(numbers.sort()).toEqual(words("42 43 44 45 46 47 48 49"));
  expect(await project.json(words("counter next Migrations --start 100"))).toMatchObject({ number: 100 });
  expect(await project.json(words("counter list"))).toMatchObject({ counters: [{ name: "migrations", number: 100 }] });
});

test("a lease outlives its holder's session and seat, and only the holder or ADMIN drops it", async ({ project }) => {
  project.write("src/billing/invoice.ts");
  const taken = await project.json(words("lease take billing -m Splitting"), { as: "dev", cwd: "src" });
  expect(taken).toMatchObject({ name: "src/billing/", kind: "path", holder: "dev", seat: "DEV" });
  expect(await project.json(words("lease take ./src/billing"), { as: "dev" })).toEqual(taken);

  await project.hook("dev", { kind: "session_end" });
  for (const line of ["lease take src", "lease drop src/billing", "lease drop --holder dev"]) {
    expect(await project.refusal(words(line), { as: "pm" })).toMatchObject({
      code: "leased",
      message: expect.stringMatching(/DEV \(dev\).*Splitting.*handoff send --to DEV/),
    });
  }

  await project.json(words("seat continue DEV successor"));
  await project.json(words("lease take staging"), { as: "successor", cwd: "src" });
  await project.json(words("lease drop src/billing"), { as: "successor" });
  await project.json(words("seat vacate DEV"));
  expect(await project.sh("holdpoint lease list")).toMatch(/^staging +dev +\S+$/m);
  expect(await project.refusal(words("lease drop staging --holder qa"))).toMatchObject({ code: "leased" });
  expect(await project.json(words("lease drop staging"))).toMatchObject({ dropped: [{ holder: "dev", seat: null }] });

  expect(await project.refusal(words("lease take src"), { as: "stranger" })).toMatchObject({ code: "unbound" });
  expect(await project.refusal(words("lease take ../elsewhere"))).toMatchObject({ code: "usage" });
  expect(await project.refusal(words("lease drop staging"))).toMatchObject({ code: "not_found" });
});
