import { useState, type ReactNode } from "react";
import { COLOUR_LOOKS } from "@/components/parts/guard-verdict";
import { useChoice } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Waiting } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { Sentence } from "@/components/ui/sentence";
import { eventKey } from "@/lib/activity/event";
import { EVERY_COLOUR } from "@/lib/base/colours";
import { type ActionList, MODE_SENTENCES } from "@/lib/history/insights/actions";
import { ActionRow } from "./action-row";
import { CollisionRow } from "./collision-row";

const PERIODS = ["24h", "7d"] as const;
const SEGMENTS = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
] as const;
const AT_A_TIME = 20;
const REFRESH_MS = 1500;

export function ActionsPane(): ReactNode {
  const [since, setSince] = useChoice("period", PERIODS);
  const [limit, setLimit] = useState(AT_A_TIME);
  // A call's end changes its event in place, so the latest few stand for the stream.
  const revision = useWorkspace(({ activity }) => JSON.stringify(activity.slice(-AT_A_TIME)));
  const { result, refusal } = useQuery("actions", { since, limit }, useThrottled(revision, REFRESH_MS));
  if (!result) return refusal ? <RefusalNote refusal={refusal} /> : <Waiting>Reading the actions…</Waiting>;

  const { mode, counts, collisions, red, yellow } = result;
  const renderRows = ({ total, latest }: ActionList): ReactNode => (
    <>
      {latest.map((action) => (
        <ActionRow key={eventKey(action)} action={action} />
      ))}
      {total > latest.length && (
        <li className="p-2">
          <Button size="small" onClick={() => setLimit(limit + AT_A_TIME)}>
            Show earlier ones
          </Button>
        </li>
      )}
    </>
  );

  return (
    <div className="space-y-5">
      <RefusalNote refusal={refusal} />
      <section aria-label="Guard" className="space-y-1 rounded-lg border bg-surface px-4 py-3">
        <h2 className="font-semibold">The guard is set to {mode}</h2>
        <p className="text-muted">
          <Sentence text={MODE_SENTENCES[mode]} />
        </p>
        <div className="flex flex-wrap items-center gap-1.5 pt-1.5 *:last:ml-auto">
          {EVERY_COLOUR.map((colour) => (
            <Badge
              key={colour}
              {...COLOUR_LOOKS[colour]}
              {...(counts[colour] === 0 && { tone: "neutral" })}
              label={`${counts[colour]} ${colour}`}
            />
          ))}
          <Segmented label="Period" segments={SEGMENTS} value={since} onChange={setSince} />
        </div>
      </section>
      <Group title="Collisions" total={collisions.length} none="No two agents were seen editing one file at once.">
        {collisions.map((collision) => (
          <CollisionRow key={`${collision.worktree} ${collision.path} ${collision.at}`} collision={collision} />
        ))}
      </Group>
      <Group title="Red actions and breaches" total={red.total} none="No red action or breach was seen.">
        {renderRows(red)}
      </Group>
      <Group title="Yellow actions" total={yellow.total} none="Edits and commits will show here, with their diffs.">
        {renderRows(yellow)}
      </Group>
    </div>
  );
}

interface ActionGroupProps {
  title: string;
  total: number;
  none: string;
  children: ReactNode;
}

function Group({ title, total, none, children }: ActionGroupProps): ReactNode {
  return (
    <section aria-label={title} className="space-y-1.5">
      <Heading total={total}>{title}</Heading>
      {total === 0 ? (
        <p className="text-muted">{none}</p>
      ) : (
        <ul className="divide-y overflow-hidden rounded-lg border bg-surface">{children}</ul>
      )}
    </section>
  );
}
