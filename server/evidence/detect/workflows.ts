import { parseDocument } from "yaml";
import * as z from "zod";
import { type ProjectFiles, WORKFLOW } from "./project-files";

const stepSchema = z.looseObject({ run: z.string().catch("") });
const jobSchema = z.looseObject({ steps: z.array(stepSchema).catch([]) });
const workflowSchema = z.looseObject({ on: z.unknown(), jobs: z.record(z.string(), jobSchema) });

/** The commands that GitHub Actions runs on a push or a pull request, and that would do the same on this machine. */
export function workflowLines(files: ProjectFiles): string[] {
  return files.matching(WORKFLOW).flatMap((file) => {
    const workflow = readWorkflow(files.text(file));
    if (!workflow || !mentions(workflow.on, /"(push|pull_request|merge_group|workflow_call)"/)) return [];
    if (mentions(workflow.defaults, /working-directory/)) return [];
    return Object.values(workflow.jobs)
      .filter((job) => !job.services && !job["continue-on-error"] && !mentions(job.defaults, /working-directory/))
      .filter((job) => !mentions(job["runs-on"], /^"windows/))
      .flatMap((job) => job.steps)
      .filter((step) => !step["working-directory"] && !step["continue-on-error"] && !step.env)
      .map((step) => step.run.trim())
      .filter((line) => line && !line.includes("${{"));
  });
}

function mentions(value: unknown, pattern: RegExp): boolean {
  return pattern.test(JSON.stringify(value ?? null));
}

function readWorkflow(text: string): z.output<typeof workflowSchema> | null {
  try {
    return workflowSchema.parse(parseDocument(text).toJS());
  } catch {
    return null;
  }
}
