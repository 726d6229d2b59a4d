import { type Toolchain, toolchainsIn } from "./toolchains";

export interface DetectedChecks {
  checks: Record<string, { run: string }>;
  setup: string | undefined;
}

/** The checks that a project's own files suggest. A name that several toolchains want is prefixed: `go-tests`. */
export function detectChecks(root: string): DetectedChecks {
  const toolchains = toolchainsIn(root);
  const isShared = (name: string): boolean => toolchains.filter(({ checks }) => checks[name]).length > 1;
  const entriesOf = ({ kind, checks }: Toolchain): [string, { run: string }][] =>
    Object.entries(checks).flatMap(([name, run]) =>
      run ? [[isShared(name) ? `${kind}-${name}` : name, { run }]] : [],
    );
  return {
    checks: Object.fromEntries(toolchains.flatMap(entriesOf)),
    setup: toolchains.flatMap(({ setup }) => setup ?? []).join(" && ") || undefined,
  };
}
