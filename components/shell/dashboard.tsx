import clsx from "clsx";
import type { ReactNode } from "react";
import { CreateButton } from "@/components/panels/create/create-button";
import { CurrentView, useView } from "@/components/screens/views";
import type { Client } from "@/components/store/client";
import { ClientProvider } from "@/components/store/client-provider";
import { useFeed, useWorkspace } from "@/components/store/context";
import { useHasManyWorkspaces, useOwnWorkspace, useWorkspaces } from "@/components/store/workspaces";
import { CatchUpButton } from "./catch-up/catch-up-button";
import { ConnectionBanner, LinkIndicator } from "./connection";
import { CreateWorkspace } from "./create-workspace";
import { Header } from "./header";
import { KeySheet } from "./key-sheet";
import { ProblemsButton } from "./problems-button";
import { ProfileBanner } from "./profile-banner";
import { Palette } from "./search/palette";
import { CONTENT_ID, SkipLink } from "./skip-link";
import { ViewLinks } from "./view-links";
import { WorkspaceSwitcher } from "./workspace-switcher";

/** The whole page, over one workspace's client. */
export function Dashboard({ client }: { client: Client }): ReactNode {
  return (
    <ClientProvider client={client}>
      <div className="flex min-h-dvh flex-col lg:h-dvh lg:min-h-160">
        <Screen />
      </div>
    </ClientProvider>
  );
}

function Screen(): ReactNode {
  const info = useWorkspace((state) => state.info);
  const own = useOwnWorkspace();
  const hasMany = useHasManyWorkspaces();
  const { isPast, isOfAll } = useView();
  const showsAll = hasMany && isOfAll;
  const { link } = useWorkspaces();
  // A view of all workspaces marks the offline ones itself.
  const stale = useFeed((feed) => (showsAll ? link : feed.link) !== "live");
  // The keys give each workspace fresh views, while the switcher stays and keeps the focus.
  return (
    <>
      <SkipLink />
      <Header info={info} switcher={hasMany && own ? <WorkspaceSwitcher chosen={own} /> : undefined}>
        {(info.format !== null || hasMany) && <ViewLinks />}
        <div key={own?.workspace} className="ml-auto flex shrink-0 items-center gap-1 sm:gap-2">
          {!isPast && (
            <>
              <CatchUpButton />
              <ProblemsButton />
              <Palette />
              <CreateButton />
              <LinkIndicator />
            </>
          )}
          <KeySheet />
        </div>
      </Header>
      {stale && <ConnectionBanner />}
      {info.needsProfile && !isPast && !showsAll && <ProfileBanner key={`profile ${own?.workspace}`} />}
      <main
        key={own?.workspace}
        id={CONTENT_ID}
        tabIndex={-1}
        data-stale={stale}
        className={clsx("flex min-h-0 flex-1 flex-col outline-none", stale && "opacity-60 grayscale")}
      >
        {info.format === null && !showsAll ? <CreateWorkspace root={info.root} /> : <CurrentView />}
      </main>
    </>
  );
}
