import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useHealth, useRechecking } from "@/components/screens/health/use-health";
import { searchWith, useSearch } from "@/components/store/address";
import { Link } from "@/components/ui/link";
import { count } from "@/lib/base/words";
import { isProblem } from "@/lib/views/health/finding";

export function ProblemsButton(): ReactNode {
  const total = useHealth().findings.filter(isProblem).length;
  const search = useSearch();
  useRechecking();
  if (total === 0) return null;
  return (
    <Link
      search={searchWith(search, "view", "health")}
      aria-label={count(total, "problem")}
      title="Open Health"
      className="flex h-6 shrink-0 items-center gap-1.5 rounded-md bg-caution-wash px-2 text-xs font-medium whitespace-nowrap text-caution tabular-nums"
    >
      <TriangleAlert />
      <span className="xl:hidden">{total}</span>
      <span className="max-xl:hidden">{count(total, "problem")}</span>
    </Link>
  );
}
