import { CheckCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Heading } from "@/components/ui/heading";
import { NeedRow } from "./need-row";
import { NotifyToggle } from "./notify-toggle";
import { useAllNeeds } from "./use-needs";

const PAGE = 100;

export function NeedsYouScreen(): ReactNode {
  const needs = useAllNeeds();
  const [shown, setShown] = useState(PAGE);
  return (
    <section className="flex min-h-0 flex-1 flex-col overflow-y-auto bg-canvas">
      <div className="mx-auto flex w-full max-w-5xl flex-1 flex-col gap-3 py-5 sm:px-4">
        <header className="flex flex-wrap items-center justify-between gap-2 max-sm:px-4">
          <Heading total={needs.length}>Needs you</Heading>
          <NotifyToggle />
        </header>
        {needs.length > 0 ? (
          <ul aria-label="Needs you" className="divide-y border-y bg-surface sm:rounded-lg sm:border-x">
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
          <Button className="self-center" onClick={() => setShown(shown + PAGE)}>
            Show more
          </Button>
        )}
      </div>
    </section>
  );
}
