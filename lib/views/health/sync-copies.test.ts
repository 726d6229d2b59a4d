import { expect, test } from "vitest";
import { syncCopiesAmong } from "./sync-copies";

const name = "TASK-20260101-001-PM-to-DEV";
const original = `fcop/_lifecycle/active/${name}.md`;

test.each([
  [" (laptop's conflicted copy 2026-01-02).md", "Dropbox"],
  [" (laptop's conflicted copy 2026-01-02 (1)).md", "Dropbox"],
  [" (笔记本 的冲突副本 2026-01-02).md", "Dropbox"],
  [".sync-conflict-20260102-101500-ABCDEF2.md", "Syncthing"],
  [" 2.md", "iCloud"],
  ["-DESKTOP-4F7K2LQ.md", "OneDrive"],
  ["-Work MacBook Pro.md", "OneDrive"],
  [".md.orig", "a merge tool"],
])("a name that ends in %s is traced to its original, though that has moved on", (ending, maker) => {
  const path = `fcop/_lifecycle/inbox/${name}${ending}`;
  expect(syncCopiesAmong([original, path])).toMatchObject([{ path, maker, original }]);
});

test("honest names are not copies", () => {
  expect(syncCopiesAmong([original, `fcop/${name}-01.md`, "fcop/Sprint 2.md", "fcop/a-DESKTOP-APP.md"])).toEqual([]);
});
