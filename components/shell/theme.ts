export type Theme = "system" | "light" | "dark";

const STORAGE_KEY = "holdpoint.theme";

/** Runs before the first paint, so that a chosen theme never flashes the other. */
export const RESTORE_THEME = `document.documentElement.dataset.theme = localStorage.getItem("${STORAGE_KEY}") ?? "system"`;

export function currentTheme(): Theme {
  const { theme } = document.documentElement.dataset;
  return theme === "light" || theme === "dark" ? theme : "system";
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem(STORAGE_KEY, theme);
}

export function onThemeChange(notify: () => void): () => void {
  const observer = new MutationObserver(notify);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}
