import clsx from "clsx";
import type { ReactNode } from "react";
import { CatchUpButton } from "@/components/catch-up/catch-up-button";
import { CreateButton } from "@/components/create/create-button";
import { TabTitle } from "@/components/needs-you/tab-title";
import { ProblemsButton } from "@/components/problems/problems-button";
import { Palette } from "@/components/search/palette";
import type { Client } from "@/components/store/client";
import { useFeed } from "@/components/store/context";
import { ClientProvider } from "./client-provider";
import { ConnectionBanner, FirstConnection, LinkIndicator } from "./connection";
import { CreateWorkspace } from "./create-workspace";
import { Header } from "./header";
import { KeySheet } from "./key-sheet";
import { ProfileBanner } from "./profile-banner";
import { CONTENT_ID, SkipLink } from "./skip-link";
import { ViewLinks } from "./view-links";
import { CurrentView, useView } from "./views";

/** The whole page, over any source of state. */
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
  const info = useFeed((feed) => feed.snapshot?.state.info);
  const { isPast } = useView();
  const stale = useFeed((feed) => feed.link !== "live");
  return (
    <>
      <TabTitle />
      {info ? (
        <>
          <SkipLink />
          <Header info={info}>
            {info.format && <ViewLinks />}
            <div className="ml-auto flex shrink-0 items-center gap-1 sm:gap-2">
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
          <ConnectionBanner />
          {info.needsProfile && !isPast && <ProfileBanner />}
          <main
            id={CONTENT_ID}
            tabIndex={-1}
            data-stale={stale}
            className={clsx("flex min-h-0 flex-1 flex-col outline-none", stale && "opacity-60 grayscale")}
          >
            {info.format === null ? <CreateWorkspace root={info.root} /> : <CurrentView />}
          </main>
        </>
      ) : (
        <FirstConnection />
      )}
    </>
  );
}
