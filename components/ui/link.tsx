import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { navigate, useParameter, withinWorkspace, WORKSPACE } from "@/components/store/address";
import { useMoment, withinReplay } from "@/components/store/moment";

/** A real link to another state of this page. A plain click follows it without a load. One in the past stays there. */
export function Link({ search, children, ...props }: ComponentProps<"a"> & { search: string }): ReactNode {
  const target = withinWorkspace(useMoment() ? withinReplay(search) : search, useParameter(WORKSPACE));

  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate("pushState", target);
  }

  return (
    <a href={target || "?"} onClick={follow} {...props}>
      {children}
    </a>
  );
}
