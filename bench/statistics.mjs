/** By nearest rank: of 30 samples, p50 is the 15th and p95 the 29th. */
export function percentile(samples, percent) {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
}

export function median(samples) {
  return percentile(samples, 50);
}

/** Samples each subject once a round, in alternating order, so that a change in load falls on all alike. */
export async function inTurns(rounds, subjects, sample) {
  const samples = subjects.map(() => []);
  const turns = [...subjects.entries()];
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of round % 2 ? turns.toReversed() : turns) {
      samples[index].push(await sample(subject, round));
    }
  }
  return samples;
}
