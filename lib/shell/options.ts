/** The names in a list that is written with spaces between them. */
export function namesIn(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}

/** Whether the option takes the next word. In a cluster such as `-sSo`, the last letter does. */
function takesValue(option: string, valued: readonly string[]): boolean {
  if (valued.includes(option)) return true;
  if (!/^-[a-zA-Z]{2,}$/.test(option)) return false;
  return option.split("").findIndex((letter) => valued.includes(`-${letter}`)) === option.length - 1;
}

/** The arguments that are neither options nor the values of the `valued` ones. */
export function getOperands(args: readonly string[], valued = ""): string[] {
  const names = namesIn(valued);
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (arg === "--") return [...operands, ...args.slice(index + 1)];
    if (!/^-./.test(arg)) operands.push(arg);
    else if (takesValue(arg, names)) index++;
  }
  return operands;
}

/** The arguments from the first operand on: a subcommand or a wrapped command, with its own options. */
export function afterOptions(args: readonly string[], valued = ""): string[] {
  const names = namesIn(valued);
  let index = 0;
  while (args[index]?.startsWith("-")) {
    if (args[index] === "--") return args.slice(index + 1);
    index += takesValue(args[index] ?? "", names) ? 2 : 1;
  }
  return args.slice(index);
}

/** The values given to any of the options, as `-o x`, `-ox` or `--output=x`. */
export function optionValues(args: readonly string[], options: string): string[] {
  const names = namesIn(options);
  return args.flatMap((arg, index) => {
    if (takesValue(arg, names)) return args[index + 1] ?? [];
    const joined = names.map((name) => (name.length === 2 ? name : `${name}=`)).find((start) => arg.startsWith(start));
    return joined ? arg.slice(joined.length) : [];
  });
}

export function hasOption(args: readonly string[], option: RegExp): boolean {
  return args.some((arg) => option.test(arg));
}
