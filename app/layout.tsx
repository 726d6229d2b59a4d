import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RESTORE_THEME } from "@/components/shell/theme";

export const metadata: Metadata = {
  description: "The evidence behind every “done”.",
  icons: "/icon.svg",
  referrer: "no-referrer",
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script>{RESTORE_THEME}</script>
      </head>
      <body>{children}</body>
    </html>
  );
}
