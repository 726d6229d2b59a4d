export interface Target {
  needs: string[];
  recipe: string[];
}

/** A Makefile's rules, as text. Asking make itself would run the file's `$(shell …)` calls. */
export function readTargets(makefile: string): Map<string, Target> {
  const text = makefile.replaceAll(/\\\n\s*/g, " ");
  const assignments = text.matchAll(/^(?:export +)?(\w+) *[:?]*= *(.*)$/gm);
  const variables = new Map([...assignments].map(([, name = "", value = ""]) => [name, value]));
  variables.set("MAKE", "make");
  const expand = (line: string, depth = 0): string =>
    line.replaceAll(/\$\$|\$[({](\w+)[)}]/g, (_, name?: string) => {
      if (!name) return "$";
      return depth < 4 ? expand(variables.get(name) ?? "", depth + 1) : "";
    });

  const targets = new Map<string, Target>();
  let current: Target[] = [];
  for (const line of text.split("\n")) {
    const rule = /^([\w./-][\w ./-]*?)\s*::?(?![:=])([^;#]*)(?:;(.*))?/.exec(line);
    if (rule) {
      current = (rule[1] ?? "").split(/ +/).map((name) => {
        const target = targets.get(name) ?? { needs: [], recipe: [] };
        target.needs.push(...expand(rule[2] ?? "").split(/\s+/));
        targets.set(name, target);
        return target;
      });
    }
    const command = (line.startsWith("\t") ? line : rule?.[3])?.replace(/^[\s@+-]+/, "");
    if (command && !/^(#|\$\((info|warning) )/.test(command))
      for (const target of current) target.recipe.push(expand(command).trim());
  }
  return targets;
}
