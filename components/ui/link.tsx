import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { navigate } from "@/components/store/address";

/** A real link to another state of this page. A plain click follows it without a load. */
export function Link({ search, children, ...props }: ComponentProps<"a"> & { search: string }): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate("pushState", search);
  }

  return (
    <a href={search || "?"} onClick={follow} {...props}>
      {children}
    </a>
  );
}
