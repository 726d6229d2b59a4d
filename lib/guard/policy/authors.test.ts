import { expect, test } from "vitest";
import { callsBehind } from "./authors";

test("a call that found a file changed already did not make that change, however close the clocks put them", () => {
  const place = { file: "/app/README.md", worktree: "/app", isMain: true };
  const before = [{ path: place.file, digest: "", changedAt: 1005 }];
  const call = { agent: "dev", worktree: "/app", from: 1000, to: 1100, hasEnded: true, files: [place.file], before };
  expect(callsBehind(place, 1005, [call])).toEqual([]);
  expect(callsBehind(place, 1050, [call])).toEqual([call]);
});
