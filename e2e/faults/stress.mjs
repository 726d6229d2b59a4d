// `npm run stress [-- SEED]`: the test of kills, with 1,000 of them and a new seed.
import { randomInt } from "node:crypto";
import { ensureBuilt, ensureInstalled, npm } from "../../scripts/steps.mjs";

process.env.STRESS_SEED = process.argv[2] ?? String(randomInt(1_000_000));
process.env.STRESS_KILLS ??= "500";
console.log(`Seed ${process.env.STRESS_SEED}, with ${process.env.STRESS_KILLS} kills on each of FCoP 3 and 4.`);
ensureInstalled();
ensureBuilt();
npm(["exec", "--", "playwright", "test", "-c", "e2e", "faults/kills"]);
