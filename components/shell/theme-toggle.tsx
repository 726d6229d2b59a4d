import { Monitor, Moon, Sun } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { applyTheme, currentTheme, type Theme } from "./theme";

const THEMES: readonly Segment<Theme>[] = [
  { value: "system", label: "System theme", icon: Monitor },
  { value: "light", label: "Light theme", icon: Sun },
  { value: "dark", label: "Dark theme", icon: Moon },
];

export function ThemeToggle(): ReactNode {
  const [theme, setTheme] = useState(currentTheme);

  function choose(next: Theme): void {
    applyTheme(next);
    setTheme(next);
  }

  return <Segmented label="Theme" segments={THEMES} value={theme} onChange={choose} />;
}
