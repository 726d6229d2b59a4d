import { expect, test } from "../support/fixtures";
import { play } from "../evidence/cases";
import { GREEN, RED, runCount, shop, SOURCE, source, suite, TESTS } from "./shop";

const { total, discount, tax } = TESTS;
const bent = (rate: string, price: string) => ({
  ...source(SOURCE.total, SOURCE.discount.replace("0.9", rate)),
  ...suite(total, discount.replace("180", price)),
});

async function begin(folder, base, terms = "", fcop = 3) {
  await shop(folder, base);
  await play(
    folder,
    `admin init --yes --fcop ${fcop}; admin seat assign PM pm; admin seat assign DEV dev; dispatch ${terms}`,
  );
  const [{ id }] = await folder.json(["task", "list"]);
  await play(folder, `dev task claim ${id}`);
  return id;
}

const evidence = (folder, task = "1") => folder.json(["evidence", task]);

for (const fcop of [3, 4]) {
  test(`FCoP ${fcop}: a judge allows a question, for the facts that it saw`, async ({ folder }) => {
    const id = await begin(folder, GREEN, "", fcop);
    await folder.commit(bent("0.8", "160"));
    await play(folder, `dev check ${id}; dev report ${id} -m Done --commit HEAD`);
    const asked = await evidence(folder, id);
    expect(asked).toMatchObject({ verdict: "question", complete: false });
    expect(await folder.refusal(["release", id], { as: "pm" })).toMatchObject({
      message: expect.stringContaining("--allow"),
    });
    const { judgment } = await folder.json(["release", id, "--allow", "--seen", asked.digest], { as: "pm" });
    expect(judgment).toMatchObject({ integrity: "witnessed", record: { override: false } });
    expect(await evidence(folder, id)).toMatchObject({ verdict: "proven", complete: true });

    await play(folder, `pm block ${id} -m 'Make it a quarter'`);
    await folder.commit(bent("0.75", "150"));
    await play(folder, `dev check ${id}; dev report ${id} -m Done --commit HEAD`);
    expect(await evidence(folder, id)).toMatchObject({ verdict: "question" });
    await play(folder, `pm accept ${id} --allow`);
    expect(await evidence(folder, id)).toMatchObject({ verdict: "proven", frozen: true });
    expect((await folder.json(["doctor"])).findings.filter(({ code }) => code.startsWith("judgment"))).toEqual([]);
  });
}

test("--allow answers questions, and nothing else", async ({ folder }) => {
  await begin(folder, GREEN);
  await folder.commit(RED);
  await play(folder, "deliver");
  expect(await evidence(folder)).toMatchObject({ verdict: "failed" });
  expect(await folder.refusal(["accept", "1", "--allow"])).toMatchObject({ code: "evidence_incomplete" });
});

test("a done report makes the runs that a check seen by a hook left out", async ({ folder }) => {
  await begin(folder, { ...GREEN, "holdpoint.yaml": "checks: { tests: node --test }\n" });
  await folder.commit(bent("0.8", "160"));
  await play(folder, "hooked 'node --test'");
  expect((await evidence(folder)).diagnostics).toContain("proof_missing");
  const filed = await folder.json(["report", "1", "-m", "Done", "--commit", "HEAD"], { as: "dev" });
  expect(filed.evidence).toMatchObject({ verdict: "question", diagnostics: ["tests_bent", "evidence_incomplete"] });
});

test("a proof made before the commit stands after it, and the report runs nothing", async ({ folder }) => {
  await begin(folder, RED);
  folder.write("src/cart.js", GREEN["src/cart.js"]);
  await play(folder, "check");
  const runs = runCount(folder);
  await play(folder, "save src; report --commit HEAD");
  expect(await evidence(folder)).toMatchObject({ verdict: "proven" });
  expect(runCount(folder)).toBe(runs);
});

test("a failure that was allowed is known until it passes", async ({ folder }) => {
  const next = async (number: number, files) => {
    await play(folder, `dispatch; dev task claim ${number}`);
    await folder.commit(files);
    await play(folder, `try dev check ${number}; dev report ${number} -m Done --commit HEAD`);
    const { verdict } = await evidence(folder, String(number));
    await play(folder, `pm accept ${number} --allow`);
    return verdict;
  };
  await begin(folder, RED);
  await play(folder, "pm task cancel 1 -m Unused");
  expect(await next(2, { "src/a.js": "1;\n" })).toBe("question");
  expect(await next(3, { "src/b.js": "2;\n" })).toBe("passed");
  expect(await next(4, GREEN)).toBe("proven");
  await folder.commit(RED);
  expect(await next(5, { "src/c.js": "3;\n" })).toBe("question");
});

test("a criterion is met by a named test that passed, and is otherwise a question", async ({ folder }) => {
  await begin(folder, GREEN, "--criterion 'Tax is added' --criterion 'It is fast' --criterion 'It rounds'");
  await folder.commit({ ...source(SOURCE.total, SOURCE.discount, SOURCE.tax), ...suite(total, discount, tax) });
  expect(await folder.refusal(["report", "1", "-m", "Done", "--proves", "4=adds tax"], { as: "dev" })).toMatchObject({
    code: "usage",
  });
  await play(folder, "deliver --proves '1=adds tax' --proves '3=rounds'");
  const { verdict, rows } = await evidence(folder);
  expect(verdict).toBe("question");
  expect(rows.filter(({ fact }) => fact.startsWith("criterion"))).toMatchObject([
    { fact: "criterion:1", state: "met" },
    { fact: "criterion:2", diagnostics: ["criterion_unproven"] },
    { fact: "criterion:3", found: expect.stringContaining("no test that the checks ran") },
  ]);
  await play(folder, "pm accept 1 --allow");
});

for (const [proof, change, verdict] of [
  ["required", source(SOURCE.total, SOURCE.discount, "// Prices are in cents.\n"), "question"],
  ["off", bent("0.8", "160"), "passed"],
] as const) {
  test(`proof: ${proof}`, async ({ folder }) => {
    await begin(folder, { ...GREEN, "holdpoint.yaml": `checks: { tests: node --test }\nproof: ${proof}\n` });
    await folder.commit(change);
    await play(folder, "deliver");
    expect(await evidence(folder)).toMatchObject({ verdict });
  });
}
