interface WorkspaceLocation {
  name: string;
  root: string;
  machine: string;
}

/** The folder's name, with as much of its path, and its machine, as it takes to tell it from the others. */
export function workspaceLabel(place: WorkspaceLocation, all: readonly WorkspaceLocation[]): string {
  const namesakes = all.filter((other) => other !== place && other.name === place.name);
  const neighbours = namesakes.filter(({ machine, root }) => machine === place.machine && root !== place.root);
  let depth = 1;
  while (neighbours.some(({ root }) => lastFolders(root, depth) === lastFolders(place.root, depth))) depth++;
  const folder = depth === 1 ? place.name : lastFolders(place.root, depth);
  return namesakes.some(({ machine }) => machine !== place.machine) ? `${folder} on ${place.machine}` : folder;
}

function lastFolders(root: string, depth: number): string {
  return root
    .split(/(?<=[/\\])/)
    .slice(-depth)
    .join("");
}
