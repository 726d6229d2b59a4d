/** A change to a file that holds both source and tests, taken apart. */
export interface Split {
  changesTests: boolean;
  changesSource: boolean;
  newSourceOldTests: string;
  oldSourceNewTests: string;
}

export function sourceChange(before: string, after: string): Split {
  return { changesTests: false, changesSource: before !== after, newSourceOldTests: after, oldSourceNewTests: before };
}

export function testChange(before: string, after: string): Split {
  return { changesTests: true, changesSource: false, newSourceOldTests: before, oldSourceNewTests: after };
}
