// Apart from the schema, since the hook reads this and must not load that.
export const GATE_SECONDS = 120;

/** Null where no standing order asks for the gate. */
export function gateSeconds({ gate, sessions }: { gate?: { budget: number }; sessions: boolean }): number | null {
  return gate?.budget ?? (sessions ? GATE_SECONDS : null);
}
