// `npm run stress [-- SEED]`: the tests of kills and landings, with many more rounds and a new seed.
import { randomInt } from "node:crypto";
import { ensureBuilt, ensureInstalled, npm } from "../../scripts/steps.mjs";

process.env.STRESS_SEED = process.argv[2] ?? String(randomInt(1_000_000));
process.env.STRESS_KILLS ??= "500";
process.env.STRESS_LANDINGS ??= "120";
console.log(
  `Seed ${process.env.STRESS_SEED}, with ${process.env.STRESS_KILLS} kills on each of FCoP 3 and 4, and ${process.env.STRESS_LANDINGS} landings.`,
);
ensureInstalled();
ensureBuilt();
npm(["exec", "--", "playwright", "test", "-c", "e2e", "faults/kills", "faults/landings"]);
