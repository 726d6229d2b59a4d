import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@/e2e/support/fixtures";

const PAGE = fs.readFileSync(path.join(__dirname, "../../docs/tutorial.md"), "utf8");

test("the tutorial gives the verdicts that it says, and ends with the fix on main @slow", async ({ folder }) => {
  const script = PAGE.match(/(?<=^```sh\n).*?(?=^```)/gms).join("");
  // A question exits 1, which would end the script.
  const output = await folder.sh(script.replace(/ +# question$/m, " || test $? = 1"));

  const said = script.match(/(?<=^holdpoint prove +# )\w+/gm);
  expect(said).toEqual(["question", "passed", "proven"]);
  expect(output.toLowerCase().match(/(?<=^\S )(question|passed|proven)(?=:)/gm)).toEqual(said);
  expect(await folder.sh("git show main:cart.js", { cwd: "shop" })).toContain("price >= 100");
});
