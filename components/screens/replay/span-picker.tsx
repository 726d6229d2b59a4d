import { MINUTE_MS } from "@/lib/base/duration";
import { CalendarRange } from "lucide-react";
import { useState, type ReactNode } from "react";
import { navigate, searchWith } from "@/components/store/address";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import { localIsoTime } from "@/lib/base/time";

export interface ReplaySpan {
  since?: string;
  until?: string;
}

const RECENT_HOURS = { "Last hour": 1, "Last day": 24, "Last week": 7 * 24 };

export function SpanPicker({ since, until }: ReplaySpan): ReactNode {
  const [open, setOpen] = useState(false);

  function choose(span: ReplaySpan): void {
    const search = searchWith(searchWith(location.search, "since", span.since ?? null), "until", span.until ?? null);
    navigate("pushState", searchWith(search, "at", null));
    setOpen(false);
  }

  const chooseLast = (hours: number): void =>
    choose({ since: new Date(Date.now() - hours * 60 * MINUTE_MS).toISOString() });

  return (
    <Popover
      label="Span"
      open={open}
      onOpenChange={setOpen}
      className="w-88 space-y-3 p-3"
      trigger={
        <Button variant={since || until ? "plain" : "quiet"} size="small" title="Choose the span to replay">
          <CalendarRange />
          {since || until ? "Chosen span" : "All time"}
        </Button>
      }
    >
      <div className="flex flex-wrap gap-1.5">
        {Object.entries(RECENT_HOURS).map(([label, hours]) => (
          <Button key={label} size="small" onClick={() => chooseLast(hours)}>
            {label}
          </Button>
        ))}
        <Button size="small" onClick={() => choose({})}>
          Everything
        </Button>
      </div>
      <form
        action={(form) => choose({ since: timeIn(form, "since"), until: timeIn(form, "until") })}
        className="space-y-2"
      >
        <TimeField label="From" name="since" at={since} />
        <TimeField label="To" name="until" at={until} />
        <Button type="submit" variant="primary" className="w-full">
          Replay this span
        </Button>
      </form>
    </Popover>
  );
}

function TimeField({ label, name, at }: { label: string; name: keyof ReplaySpan; at?: string }): ReactNode {
  return (
    <TextField
      label={label}
      type="datetime-local"
      step={1}
      max="9999-12-31T23:59:59"
      name={name}
      defaultValue={fieldValue(at)}
    />
  );
}

/** As a `datetime-local` field wants it. */
function fieldValue(at = ""): string {
  const date = new Date(at);
  return Number.isNaN(date.getTime()) ? "" : localIsoTime(date);
}

function timeIn(form: FormData, name: keyof ReplaySpan): string | undefined {
  const typed = form.get(name);
  return typed && typeof typed === "string" ? new Date(typed).toISOString() : undefined;
}
