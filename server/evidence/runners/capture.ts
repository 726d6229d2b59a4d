import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errorMessage } from "@/lib/base/words";
import type { TestResult } from "@/lib/evidence/proof/test-run";
import { askForCoverage, type LinesRun, readCoverage } from "./coverage";
import { inject } from "./inject";
import { changedSince, junitStamps, readJunitTests } from "./junit";
import { readResults, tidyResults } from "./results";

/** Where Maven, Gradle, sbt and others leave JUnit XML. */
const USUAL_REPORTS = [
  "**/target/{surefire,failsafe,test}-reports/*.xml",
  "**/build/test-results/**/*.xml",
  "**/target/nextest/*/junit.xml",
  "**/{junit,junit-*,*.junit,TEST-*,test-results}.xml",
];

export interface CapturePlace {
  /** The project's folder in this checkout. */
  root: string;
  /** The check's working folder. */
  folder: string;
  env: Record<string, string>;
  junit?: string | null;
  /** The test files to run, from `root`. A runner may run more. */
  files: string[] | null;
  /** Also learn which lines ran, where that needs nothing installed. It slows the run. */
  coverage?: boolean;
}

export interface Captured {
  /** Null where no known runner started, and no JUnit XML was written. */
  tests: TestResult[] | null;
  /** Why results are missing, worded to follow the command's name. */
  fault: string | null;
  linesRun?: LinesRun;
}

/** Runs a check with the variables that make its test runners report each result. */
export async function captureTests<Ran extends { output: string }>(
  place: CapturePlace,
  run: (env: Record<string, string>) => Promise<Ran>,
): Promise<Ran & Captured> {
  const capture = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-tests-")));
  try {
    const root = fs.realpathSync.native(place.root);
    const env = inject(capture, place.env, place.files?.map((file) => path.join(root, file)) ?? null);
    const readReports = watchReports(place, fs.statSync(capture).mtimeMs);
    const ran = await run({ ...env, ...(place.coverage && askForCoverage(capture, root)) });
    const { tests, fault } = readReports(readResults(capture));
    const coverage = place.coverage && { linesRun: readCoverage(capture, root) };
    return { ...ran, tests: tests && tidyResults(tests, place.root), fault, ...coverage };
  } finally {
    fs.rmSync(capture, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** JUnit XML counts only where no runner reported, since a runner that did may have written it too. */
function watchReports({ folder, junit }: CapturePlace, startMs: number): (tests: TestResult[] | null) => Captured {
  const stamps = junit ? junitStamps(folder, junit) : null;
  return (reported) => {
    if (reported?.length && !junit) return { tests: reported, fault: null };
    try {
      const written =
        junit && stamps
          ? readJunitTests(folder, junit, changedSince(stamps))
          : readJunitTests(folder, USUAL_REPORTS, (_, { mtimeMs }) => mtimeMs > startMs);
      return { tests: reported?.length ? reported : (written ?? reported), fault: null };
    } catch (error) {
      return { tests: reported, fault: junit ? `left JUnit XML that cannot be read (${errorMessage(error)})` : null };
    }
  };
}
