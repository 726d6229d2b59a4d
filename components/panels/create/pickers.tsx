import { useMemo, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { useThrottled } from "@/components/store/use-throttled";
import { shortId } from "@/lib/fcop/names";
import { holdsAll, splitQuery } from "@/lib/views/search/terms";
import { TokenField, type TokenFieldProps } from "./token-field";

const TYPING_MS = 80;
const MAX_TASKS = 7;

/** A path that does not exist yet is as good as one that does. */
export function PathPicker(props: TokenFieldProps): ReactNode {
  const { result } = useQuery("search paths", { typed: useThrottled(props.value.typed, TYPING_MS) }, "");
  return <TokenField {...props} suggestions={result ?? []} show={(path) => <code>{path}</code>} />;
}

/** Holds tasks by file name, which survives a move while the form is open. */
export function TaskPicker(props: TokenFieldProps): ReactNode {
  const cards = useWorkspace((state) => state.tasks);
  const { typed } = props.value;
  const suggestions = useMemo(() => {
    const terms = splitQuery(typed);
    const typedId = (id: string): string => (/^task-/i.test(typed) ? id : shortId(id));
    const fitting = cards.filter(({ id, title }) => holdsAll(`${typedId(id)} ${title}`, terms));
    return [...new Set(fitting.map(({ name }) => name))].slice(0, MAX_TASKS);
  }, [cards, typed]);

  function show(name: string): ReactNode {
    const card = cards.find((other) => other.name === name);
    if (!card) return name;
    return (
      <>
        <code className="text-muted">{shortId(card.id)}</code> {card.title}
      </>
    );
  }

  return <TokenField {...props} suggestions={suggestions} show={show} />;
}
