import type { ComponentProps, ReactNode } from "react";
import { useSearch } from "@/components/store/address";
import { REVIEW, searchForReview } from "@/components/store/review";
import { Link } from "@/components/ui/link";
import type { Place } from "@/lib/evidence/change/diff";

/** A link to the same place changes no address, and still has to bring the place into view. */
export const REVEAL = "holdpoint:reveal";

interface ReviewLinkProps extends Omit<ComponentProps<"a">, "href"> {
  /** Left out, it stays as it is, unless that is one commit. */
  scope?: string;
  place?: Place;
}

/** Opens the selected task's diff. */
export function ReviewLink({ scope, place, ...props }: ReviewLinkProps): ReactNode {
  const search = useSearch();
  const kept = new URLSearchParams(search).get(REVIEW) === "since" && (place?.line ?? 0) >= 0 ? "since" : "all";
  return (
    <Link
      search={searchForReview(search, scope ?? kept, place)}
      onClickCapture={() => dispatchEvent(new CustomEvent(REVEAL, { detail: place }))}
      {...props}
    />
  );
}
