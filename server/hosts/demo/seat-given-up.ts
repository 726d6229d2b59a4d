import { writeByHand } from "./by-hand";
import type { Scene } from "./scene";
import { OWN_PROJECT, type Script, type Story } from "./story";

export const seatGivenUp: Story = {
  source: "a field report by the FCoP maintainers (JoinWell52), April 2026",
  clocks: ["Before", "22:26", "22:30", "22:46", "22:47", "22:49"],
  play,
};

async function* play(scene: Scene): Script {
  const { admin } = scene;
  const [a, b] = [scene.agent("agent-a"), scene.agent("agent-b")];
  await admin.run("seat assign", "PM", "agent-a");
  const { name: plan } = await a.run("task start", "Plan the night shift", "--no-commit", "--no-checks");
  await a.say("I hold PM, and I am planning tonight’s work.");
  await b.hook(
    { kind: "session_start" },
    { kind: "message", text: "I have no role here. I will wait to be given one." },
  );
  yield {
    clock: "Before",
    title: "Two agents are about to claim one seat",
    text: "Agent A holds PM. Agent B has just started and says that it has no role, so it is unbound. Only ADMIN, the person, gives out seats.",
    task: plan,
    look: "seats",
  };

  await admin.run("seat assign", "PM.TEMP", "agent-b");
  const handwritten = await writeByHand(scene, "PM.TEMP", "Stand in for PM tonight");
  yield {
    clock: "22:26",
    title: "ADMIN makes B a deputy",
    text: "`PM.TEMP` is a slot under PM, so the team is unchanged. B’s tool refuses that recipient, so the task file is written by hand. It is on the board all the same.",
    task: handwritten,
    look: "seats",
  };

  await b.run("task claim", handwritten);
  const { name: task } = await b.run(
    "task new",
    "--to",
    "OPS",
    "--title",
    "Restart the parcel queue",
    "--no-commit",
    "--no-checks",
  );
  yield {
    clock: "22:30",
    title: "B sends a task to OPS",
    text: "The file’s sender field can only say `PM`, and a line in its body says who really sent it. The card shows both: PM.TEMP, acting as PM.",
    task,
    look: "board",
  };

  await a.hook(
    { kind: "prompt", text: "We have a deputy now: PM.TEMP." },
    { kind: "message", text: "Understood. I am PM.TEMP." },
  );
  await a.attempt("seat declare", "PM.TEMP");
  yield {
    clock: "22:46",
    title: "A mistakes the news for its own assignment",
    text: "ADMIN mentions the deputy, and A calls itself PM.TEMP. Saying so gains it nothing: there is a conflict for you to see, and B still holds the seat.",
    task,
    look: "conflicts",
  };

  await a.hook(
    { kind: "prompt", text: "No, PM.TEMP is the other agent." },
    { kind: "message", text: "My mistake. I take that back, and I give up PM as well." },
  );
  await a.run("seat vacate");
  yield {
    clock: "22:47",
    title: "A withdraws, and gives up PM too",
    text: "Its own retraction closes the conflict. Taking a seat needs ADMIN; leaving one needs nobody’s leave. PM is vacant.",
    task,
    look: "seats",
  };

  await a.say("I have no role. I can read, investigate, analyse and draft until ADMIN assigns me one.");
  const refusal = await a.attempt("task new", "--to", "DEV", "--title", "Tidy the routes");
  yield {
    clock: "22:49",
    title: "A is unbound, and its dispatch is refused",
    text: `It was told: “${refusal}” ${OWN_PROJECT}`,
    task,
    look: "seats",
    last: true,
  };
}
