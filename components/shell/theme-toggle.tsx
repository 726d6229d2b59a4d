import { Monitor, Moon, Sun } from "lucide-react";
import { useSyncExternalStore, type ReactNode } from "react";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { applyTheme, currentTheme, onThemeChange, type Theme } from "./theme";

const THEMES: readonly Segment<Theme>[] = [
  { value: "system", label: "System theme", icon: Monitor },
  { value: "light", label: "Light theme", icon: Sun },
  { value: "dark", label: "Dark theme", icon: Moon },
];

export function ThemeToggle(): ReactNode {
  const theme = useSyncExternalStore(onThemeChange, currentTheme);
  return <Segmented label="Theme" segments={THEMES} value={theme} onChange={applyTheme} />;
}
