/** What a check's JUnit XML says. */
export interface TestCounts {
  total: number;
  passed: number;
  failed: number;
  skipped: number;
  /** The names of the first few that failed. */
  failing: string[];
}
