/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a native list cannot show a task by number and title */
import clsx from "clsx";
import { X } from "lucide-react";
import { Popover } from "radix-ui";
import { useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { tokenValues, type Tokens } from "./drafts";

export interface TokenFieldProps {
  label: string;
  hint: string;
  value: Tokens;
  onChange: (value: Tokens) => void;
  /** A new choice replaces the old one. */
  single?: boolean;
}

interface Suggesting {
  suggestions: readonly string[];
  show: (item: string) => ReactNode;
}

/** A list of short items. Enter takes the suggestion that the arrows reached, or else the text as typed. */
export function TokenField(props: TokenFieldProps & Suggesting): ReactNode {
  const { label, hint, value, onChange, single, suggestions, show } = props;
  const id = useId();
  const [asked, setAsked] = useState(false);
  const [reached, setReached] = useState<string | null>(null);
  const offered = asked ? suggestions.filter((item) => !value.chosen.includes(item)) : [];
  const index = reached === null ? -1 : offered.indexOf(reached);

  function close(): void {
    setAsked(false);
    setReached(null);
  }

  function add(item: string): void {
    const chosen = tokenValues({ chosen: value.chosen, typed: item });
    onChange({ chosen: single ? chosen.slice(-1) : chosen, typed: "" });
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") add(offered[index] ?? value.typed);
    if (event.key === "Backspace" && !value.typed && !event.repeat)
      onChange({ ...value, chosen: value.chosen.slice(0, -1) });
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      setAsked(true);
      setReached(offered.at(event.key === "ArrowDown" ? (index + 1) % offered.length : Math.max(index, 0) - 1) ?? null);
    }
  }

  return (
    <div className="grid min-w-0 grid-cols-1 content-start gap-1 text-xs">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Popover.Root open={offered.length > 0} onOpenChange={close}>
        <Popover.Anchor className="flex min-h-8 flex-wrap items-center gap-1 rounded-md border border-line-strong bg-surface p-1 -outline-offset-1 outline-accent has-[input:focus]:outline-2">
          {value.chosen.map((item) => (
            <span key={item} title={item} className="flex h-5.5 max-w-full items-center rounded bg-wash pl-1.5">
              <span className="truncate">{show(item)}</span>
              <button
                type="button"
                aria-label={`Remove ${item}`}
                className="rounded p-1 text-muted hover:text-ink"
                onClick={() => onChange({ ...value, chosen: value.chosen.filter((other) => other !== item) })}
              >
                <X />
              </button>
            </span>
          ))}
          <input
            id={id}
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={offered.length > 0}
            aria-controls={`${id}-list`}
            aria-activedescendant={index >= 0 ? `${id}-${index}` : undefined}
            autoComplete="off"
            spellCheck={false}
            placeholder={value.chosen.length === 0 ? hint : undefined}
            value={value.typed}
            onChange={(event) => {
              onChange({ ...value, typed: event.target.value });
              setAsked(true);
              setReached(null);
            }}
            onClick={() => setAsked(true)}
            onBlur={close}
            onKeyDown={onKeyDown}
            className="w-8 flex-1 px-1.5 text-sm outline-none placeholder:text-muted"
          />
        </Popover.Anchor>
        <Popover.Portal>
          <Popover.Content
            id={`${id}-list`}
            role="listbox"
            aria-label={`Suggestions for ${label}`}
            align="start"
            sideOffset={4}
            onOpenAutoFocus={(event) => event.preventDefault()}
            onCloseAutoFocus={(event) => event.preventDefault()}
            onMouseDown={(event) => event.preventDefault()}
            className="z-40 w-(--radix-popover-trigger-width) rounded-lg border bg-raised p-1 text-xs shadow-xl"
          >
            {offered.map((item, place) => (
              <button
                key={item}
                id={`${id}-${place}`}
                type="button"
                role="option"
                tabIndex={-1}
                title={item}
                aria-selected={place === index}
                onClick={() => add(item)}
                className={clsx(
                  "block w-full truncate rounded px-2 py-1.5 text-left hover:bg-wash",
                  place === index && "bg-wash",
                )}
              >
                {show(item)}
              </button>
            ))}
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}
