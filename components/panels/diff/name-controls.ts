const NAMES = { "[data-expand-button]": "Show more lines", "[data-utility-button]": "Comment on this line" };

const watched = new WeakSet<ShadowRoot>();

/** The viewer's own buttons are bare icons for a mouse. This names them and lets a keyboard press them. */
export function nameControls({ shadowRoot }: HTMLElement): void {
  if (!shadowRoot || watched.has(shadowRoot)) return;
  watched.add(shadowRoot);

  const name = (): void => {
    for (const [selector, label] of Object.entries(NAMES)) {
      for (const button of shadowRoot.querySelectorAll<HTMLElement>(`${selector}:not([tabindex])`)) {
        button.tabIndex = 0;
        if (!button.textContent) button.ariaLabel = label;
      }
    }
  };
  name();
  new MutationObserver(name).observe(shadowRoot, { childList: true, subtree: true });

  shadowRoot.addEventListener("keydown", (event) => {
    const presses = event instanceof KeyboardEvent && (event.key === "Enter" || event.key === " ");
    if (!presses || !(event.target instanceof HTMLElement) || !event.target.matches("[data-expand-button]")) return;
    event.preventDefault();
    event.target.click();
  });
}
