// What the generated tasks say. Both products' workspaces are written from this.
const PARAGRAPH =
  "The service should retry a failed request with a growing pause, give up after the configured number of attempts, " +
  "and say in its log which attempt failed and why. Keep the public interface as it is. ";
const LABELS = ["ui", "api", "docs", "infra"];

export const DESCRIPTION = PARAGRAPH.repeat(3).trim();
export const CRITERIA = ["Tests pass", "Change is committed", "Docs are updated"];
export const ACTIVE = 50;

export function titleOf(number) {
  return `Generated task ${number}`;
}

/** The first even numbers are active. Of the rest, a third wait and two thirds are finished. */
export function tasksOf(count, active = ACTIVE) {
  return Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    const isActive = number % 2 === 0 && number <= 2 * active;
    return {
      number,
      title: titleOf(number),
      stage: isActive ? "active" : number % 3 === 1 ? "inbox" : "done",
      label: LABELS[number % LABELS.length],
      priority: number % 3,
    };
  });
}
