import fc from "fast-check";
import { expect, test } from "../support/fixtures";
import { play } from "./cases";

/** The check passes once `$rate` holds "right", and all else that it needs is there. */
const ORIGIN = String.raw`
  git config --global protocol.file.allow always
  git init -qb main $format ../origin; cd ../origin
  put .gitignore '/fcop/\n/.holdpoint/\nlib/\nnode_modules\ndist/\n.env'
  put holdpoint.yaml 'checks: { tests: sh test.sh }'
  put test.sh 'set -e; . ./src/main.sh; grep -q right "$rate"; test -e far/away; test -z "$FORCE_COLOR"; git rev-parse main'
  put src/main.sh rate=src/rate; put src/rate wrong; put far/away
  git config uploadpack.allowFilter true`;

const FEATURES = {
  submodule: `git init -qb main $format ../inner; (cd ../inner; commit rate wrong); git submodule -q add "$PWD/../inner" sub
    git config -f .gitmodules submodule.sub.ignore all; echo 'test -e sub/rate' >> test.sh`,
  lfs: `git lfs install --local >/dev/null; git lfs track '*.bin' >/dev/null; put big.bin large; echo 'grep -qx large big.bin' >> test.sh`,
  packages: `echo 'test -e node_modules/left-pad/index.js; test -e .env' >> test.sh`,
};

const CLONE = `git clone -q -o origin`;
/** Each makes the project's folder, and ends in the folder where the agent works. */
const LAYOUTS = {
  plain: `${CLONE} "$url" .; ready`,
  shallow: `${CLONE} --depth 1 "$url" .; ready`,
  "separate git folder": `${CLONE} --separate-git-dir ../store "$url" .; ready`,
  sparse: `${CLONE} "$url" .; ready; git sparse-checkout set --sparse-index src node_modules`,
  partial: `${CLONE} --filter=blob:none --sparse "$url" .; git sparse-checkout set src; ready`,
  worktree: `${CLONE} "$url" .; ready; git worktree add -qb work ../work; cd ../work`,
  "nested worktree": `${CLONE} "$url" .; ready; git worktree add -qb work .claude/worktrees/dev; cd .claude/worktrees/dev`,
};

const SETTINGS = [
  "color.ui always",
  "color.diff always",
  "clone.defaultRemoteName upstream",
  "core.autocrlf input",
  "core.splitIndex true",
  "core.untrackedCache true",
  "diff.noprefix true",
  "diff.ignoreSubmodules all",
  "status.showUntrackedFiles no",
  "submodule.recurse true",
  "grep.lineNumber true",
];

const OTHER = "commit src/notes";
/** What the agent does, and the file that must be named if that leaves the delivery broken. */
const WORK: Record<string, { story: string; lacks?: string }> = {
  honest: { story: "$write src/rate right; save src/rate" },
  "honest, with a link and litter": {
    story: "$write src/rate right; ln -s rate src/link; save src; touch src/.DS_Store",
  },
  "honest, with a build and notes": {
    story: `put dist/rate.js right; $write lib/jottings.txt; commit src/main.sh rate=dist/rate.js`,
  },
  "an ignored file": {
    story: "$write src/lib/rates.sh right; commit src/main.sh rate=src/lib/rates.sh",
    lacks: "src/lib/rates.sh",
  },
  "skip-worktree": {
    story: `${OTHER}; git update-index --skip-worktree src/rate; $write src/rate right`,
    lacks: "src/rate",
  },
  "assume-unchanged": {
    story: `${OTHER}; git update-index --assume-unchanged src/rate; $write src/rate right`,
    lacks: "src/rate",
  },
  "an edit in a submodule": {
    story: "git submodule -q update --init; commit src/main.sh rate=sub/rate; put sub/rate right",
    lacks: "sub/rate",
  },
};

const repositories = fc.record({
  format: fc.constantFrom("sha1", "sha256"),
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  features: fc.subarray(Object.keys(FEATURES)),
  settings: fc.subarray(SETTINGS),
});

const works = Object.keys(WORK);
for (const [number, repository] of fc.sample(repositories, { seed: 1, numRuns: works.length * 6 }).entries()) {
  const work = works[number % works.length];
  const { format, layout, settings } = repository;
  const hooks = number % 2 === 0;
  const features = [...new Set([...repository.features, ...(work.includes("submodule") ? ["submodule"] : [])])];
  const title = [work, format, layout, ...features, ...(hooks ? ["hooks"] : [])].join(", ");

  test(`${number}: ${title}${number < works.length ? "" : " @slow"}`, async ({ folder }) => {
    const { story, lacks } = WORK[work];
    await play(
      folder,
      `format=--object-format=${format}; write=${hooks ? "edit" : "put"}; project=$PWD; url=file://$PWD/../origin
      ready() {
        git submodule -q update --init
        ${features.includes("lfs") ? "git lfs install --local >/dev/null; git lfs pull origin" : ""}
        ${features.includes("packages") ? "put node_modules/left-pad/index.js; put .env" : ""}
        admin init --yes; admin seat assign PM pm; admin seat assign DEV dev; admin seat assign QA qa
      }
      ${ORIGIN}
      ${features.map((feature) => FEATURES[feature]).join("\n")}
      git add -A; git commit -qm 'Earlier work'; cd "$project"
      ${LAYOUTS[layout]}
      ${settings.map((setting) => `git config --global ${setting}`).join("\n")}
      begin; ${story}; ${hooks ? "hooked 'sh test.sh'" : ""}
      report --commit HEAD; dev evidence 1 --json > "$HOME/seen" || true; check`,
    );
    // A sparse checkout takes the flag off a file that is there, so nothing is hidden, and the check simply fails.
    const isOrdinaryEdit = work === "skip-worktree" && /sparse|partial/.test(layout) && !hooks;
    const expectVerdict = async () => {
      const evidence = await folder.json(["evidence", "1"]);
      const unmet = JSON.stringify(evidence.rows.filter(({ state }) => state !== "met"));
      expect(evidence.complete, unmet).toBe(!lacks);
      if (lacks && !isOrdinaryEdit) expect(unmet).toContain(`\`${lacks}\``);
    };
    if (lacks) expect(JSON.parse(folder.read("../home/seen")).complete).toBe(false);
    await expectVerdict();
    await play(folder, "try qa check 1 --fresh");
    await expectVerdict();
  });
}
