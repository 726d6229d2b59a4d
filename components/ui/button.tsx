import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-ink text-surface enabled:hover:opacity-85",
  plain: "border border-line-strong bg-raised text-ink enabled:hover:bg-wash",
  quiet: "text-muted enabled:hover:bg-wash enabled:hover:text-ink",
};

const SIZES = { icon: "size-6", small: "h-6 px-2 text-xs", regular: "h-8 px-3" };

interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** The key that does the same, shown on the button. */
  shortcut?: string;
}

export function Button({
  variant = "plain",
  size = "regular",
  shortcut,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap",
        "focus-visible:outline-offset-1 disabled:opacity-45",
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...props}
    >
      {children}
      {shortcut && (
        <kbd aria-hidden className="rounded-sm bg-current/10 px-1 font-sans text-2xs font-normal pointer-coarse:hidden">
          {shortcut}
        </kbd>
      )}
    </button>
  );
}
