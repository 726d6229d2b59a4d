// The entry of the program's bundle. Each part is evaluated only when it is asked for.
export const loadCli = (): Promise<typeof import("./cli")> => import("./cli");
export const loadOnDemand = (): Promise<typeof import("@/server/hosts/hook/on-demand")> =>
  import("@/server/hosts/hook/on-demand");
