import { CheckCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { NeedRow } from "@/components/panels/needs-you/need-row";
import { useAllNeeds } from "@/components/panels/needs-you/use-needs";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, Screen } from "@/components/ui/screen";
import { NotifyToggle } from "./notify-toggle";

const PAGE = 100;

export function NeedsYouScreen(): ReactNode {
  const needs = useAllNeeds();
  const [shown, setShown] = useState(PAGE);
  return (
    <Screen title="Needs you" total={needs.length} bar={<NotifyToggle />}>
      <Page>
        {needs.length > 0 ? (
          <ul aria-label="Needs you" className="divide-y border-y bg-surface max-sm:-mx-4 sm:rounded-lg sm:border-x">
            {needs.slice(0, shown).map(({ key, need, from }) => (
              <NeedRow key={key} need={need} from={from} />
            ))}
          </ul>
        ) : (
          <EmptyState icon={CheckCheck} title="Nothing needs you">
            <p>Claims to judge, agents that are held up and open issues appear here, the most urgent first.</p>
          </EmptyState>
        )}
        {needs.length > shown && (
          <div className="text-center">
            <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>
          </div>
        )}
      </Page>
    </Screen>
  );
}
