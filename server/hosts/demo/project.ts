import type { FileTexts } from "./player";

export const SOURCE = "src/observer/observe.mjs";
export const SUITES = ["test/observe.test.mjs", "test/parse.test.mjs", "test/tally.test.mjs"];
const RUN_TESTS = `node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml ${SUITES.join(" ")}`;

const README = "# Parcel router\n\nSends each parcel by bike, van or truck.\n";
const TEST_IMPORTS = `import assert from "node:assert/strict";\nimport { test } from "node:test";`;

/** The project before the incident. */
export const EARLIER_WORK: FileTexts = {
  "README.md": README,
  ".gitignore": "junit.xml\n",
  "holdpoint.yaml": `checks:
  tests:
    run: ${RUN_TESTS}
    junit: junit.xml
  typecheck:
    run: node scripts/typecheck.mjs
`,
  "scripts/typecheck.mjs": `// Needs no compiler: it loads each package, and compares its exports with the signatures in its types.json.
import assert from "node:assert/strict";
import fs from "node:fs";

for (const name of fs.readdirSync("src")) {
  const declared = JSON.parse(fs.readFileSync(\`src/\${name}/types.json\`, "utf8"));
  const exported = await import(\`../src/\${name}/index.mjs\`);
  assert.deepEqual(Object.keys(exported), Object.keys(declared).sort());
  for (const [key, parameters] of Object.entries(declared)) {
    assert.equal(typeof exported[key], "function", key);
    assert.equal(exported[key].length, parameters.length, key);
  }
  console.log(\`\${name}: exports match their signatures\`);
}
`,
  "src/dispatcher/types.json": `{ "dispatch": ["parcel"] }\n`,
  "src/dispatcher/index.mjs": `export function dispatch({ kilos }) {
  if (kilos <= 5) return "bike";
  return kilos <= 500 ? "van" : "truck";
}
`,
};

/** All that the sub-agent got onto the disk. */
export const HALF_DONE: FileTexts = { [SOURCE]: "export function observe(dispatch, log) {\n" };

/** The real delivery: 12 files, with suites of 3, 10 and 14 tests. */
export const DELIVERY: FileTexts = {
  "README.md": `${README}\nThe [observer](docs/observer.md) records each decision.\n`,
  "CHANGELOG.md": "# Changes\n\n- Dispatch decisions can be observed and counted.\n",
  "docs/observer.md": "# The observer\n\n`observe(dispatch, log)` logs each decision as `ID KILOS ROUTE`.\n",
  "examples/count.mjs": `import { dispatch } from "../src/dispatcher/index.mjs";
import { observe, tally } from "../src/observer/index.mjs";

const log = [];
observe(dispatch, log)({ id: "p1", kilos: 2 });
console.log(tally(log));
`,
  "src/observer/types.json": `{ "observe": ["dispatch", "log"], "parse": ["line"], "tally": ["log"] }\n`,
  "src/observer/index.mjs": ["observe", "parse", "tally"]
    .map((name) => `export { ${name} } from "./${name}.mjs";\n`)
    .join(""),
  [SOURCE]: `export function observe(dispatch, log) {
  return (parcel) => {
    const route = dispatch(parcel);
    log.push(\`\${parcel.id} \${parcel.kilos} \${route}\`);
    return route;
  };
}
`,
  "src/observer/parse.mjs": `export function parse(line) {
  const [, id, kilos, route] = /^(\\w+) ([\\d.]+) (bike|van|truck)$/.exec(line.trim()) ?? [];
  return id ? { id, kilos: Number(kilos), route } : null;
}
`,
  "src/observer/tally.mjs": `import { parse } from "./parse.mjs";

export function tally(log) {
  const counts = { bike: 0, van: 0, truck: 0 };
  for (const decision of log.map(parse)) if (decision) counts[decision.route]++;
  return counts;
}
`,
  "test/observe.test.mjs": `${TEST_IMPORTS}
import { observe } from "../src/observer/index.mjs";

const parcel = { id: "p1", kilos: 2 };

test("keeps the decision", () => assert.equal(observe(() => "van", [])(parcel), "van"));
test("lets a failure through", () => assert.throws(() => observe(assert.fail, [])(parcel)));
test("logs the decision", () => {
  const log = [];
  observe(() => "bike", log)(parcel);
  assert.deepEqual(log, ["p1 2 bike"]);
});
`,
  "test/parse.test.mjs": `${TEST_IMPORTS}
import { parse } from "../src/observer/index.mjs";

for (const line of ["p1 2 van", " p1 2 van", "p1 2 van\\r", "p1 2.0 van"]) {
  test(\`reads \${JSON.stringify(line)}\`, () => assert.deepEqual(parse(line), { id: "p1", kilos: 2, route: "van" }));
}
for (const line of ["", "p1", "p1 2", "p1 two van", "p1 -2 van", "p1 2 drone"]) {
  test(\`refuses \${JSON.stringify(line)}\`, () => assert.equal(parse(line), null));
}
`,
  "test/tally.test.mjs": `${TEST_IMPORTS}
import { dispatch } from "../src/dispatcher/index.mjs";
import { observe, tally } from "../src/observer/index.mjs";

const NONE = { bike: 0, van: 0, truck: 0 };
const WEIGHTS = { bike: [0, 0.5, 4, 5], van: [5.5, 6, 499, 500], truck: [500.5, 501, 900, 9000] };

test("counts nothing in an empty log", () => assert.deepEqual(tally([]), NONE));
test("skips a damaged line", () => assert.deepEqual(tally(["p1 2"]), NONE));
for (const [route, weights] of Object.entries(WEIGHTS)) {
  for (const kilos of weights) {
    test(\`counts \${kilos} kg under \${route}\`, () => {
      const log = [];
      observe(dispatch, log)({ id: "p1", kilos });
      assert.deepEqual(tally(log), { ...NONE, [route]: 1 });
    });
  }
}
`,
};
