import { type Toolchain, toolchainsIn } from "./toolchains";

interface DetectedChecks {
  checks: Record<string, { run: string }>;
  setup: string | undefined;
}

/** The checks that a project's own files suggest. A name that several toolchains want is prefixed: `go-tests`. */
export function detectChecks(root: string): DetectedChecks {
  const toolchains = toolchainsIn(root);
  const isShared = (name: string): boolean => toolchains.filter(({ checks }) => checks[name]).length > 1;
  const checkEntries = ({ kind, checks }: Toolchain): [string, { run: string }][] =>
    Object.entries(checks).flatMap(([name, run]) =>
      run ? [[isShared(name) ? `${kind}-${name}` : name, { run }]] : [],
    );
  return {
    checks: Object.fromEntries(toolchains.flatMap(checkEntries)),
    setup: toolchains.flatMap(({ setup }) => setup ?? []).join(" && ") || undefined,
  };
}
