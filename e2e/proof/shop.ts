import type { Sandbox } from "../support/sandbox";
import { fromTemplate } from "../support/templates";

const HEAD = `const { test } = require("node:test");
const assert = require("node:assert");
const cart = require("../src/cart");
`;

export const TESTS = {
  total: `test("adds prices", () => {\n  assert.equal(cart.total([2, 3]), 5);\n});\n`,
  discount: `test("takes a tenth off", () => {\n  assert.equal(cart.discount(200), 180);\n});\n`,
  tax: `test("adds tax", () => {\n  assert.equal(cart.tax(100), 120);\n});\n`,
};

export const SOURCE = {
  total: "exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n",
  discount: "exports.discount = (price) => price * 0.9;\n",
  broken: "exports.discount = (price) => price * 0.8;\n",
  tax: "exports.tax = (price) => price * 1.2;\n",
};

export const source = (...parts: string[]) => ({ "src/cart.js": parts.join("") });
export const suite = (...tests: string[]) => ({ "test/cart.test.js": HEAD + tests.join("") });
export const otherSuite = (file: string, ...tests: string[]) => ({ [file]: HEAD + tests.join("") });

export const GREEN = { ...source(SOURCE.total, SOURCE.discount), ...suite(TESTS.total, TESTS.discount) };
export const RED = { ...GREEN, ...source(SOURCE.total, SOURCE.broken) };

/** Each run of the check adds a line to ~/runs. */
const CHECK = "checks: { tests: 'echo >> ~/runs; node --test test/*.test.js' }\n";

/** A repository that Holdpoint has never seen. */
export function shop(folder: Sandbox, files: Record<string, string>) {
  return fromTemplate(folder, { shop: files }, async () => {
    await folder.sh("git init -qb main");
    await folder.commit({ "holdpoint.yaml": CHECK, ...files });
  });
}

export function write(folder: Sandbox, files: Record<string, string | null>) {
  for (const [file, text] of Object.entries(files)) if (text !== null) folder.write(file, text);
  const gone = Object.keys(files).filter((file) => files[file] === null);
  return folder.sh(`rm -f ${gone.join(" ")}`);
}

export function runCount(folder: Sandbox) {
  return folder.read("../home/runs").length;
}
