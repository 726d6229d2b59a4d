import { expect, test } from "vitest";
import { workspaceLabel } from "./workspace-labels";

function labels(places) {
  const all = places.map((place) => {
    const [machine, root] = place.split(" ");
    return { machine, root, name: root.split("/").at(-1) };
  });
  return all.map((place) => workspaceLabel(place, all));
}

test.each([
  { places: ["desk /src/api", "lab /src/web"], expected: ["api", "web"] },
  { places: ["desk /src/api", "lab /src/api"], expected: ["api on desk", "api on lab"] },
  {
    places: ["desk /a/src/api", "desk /b/src/api", "desk /fork/api"],
    expected: ["a/src/api", "b/src/api", "fork/api"],
  },
  { places: ["desk /api", "desk /旧/api", "lab /x/api"], expected: ["/api on desk", "旧/api on desk", "api on lab"] },
])("$places are told apart as $expected", ({ places, expected }) => {
  expect(labels(places)).toEqual(expected);
});
