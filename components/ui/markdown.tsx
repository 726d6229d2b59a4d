import { ImageOff } from "lucide-react";
import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

const INERT: Components = {
  a: ({ href = "", children }) =>
    SAFE_LINK.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  // Loading an image would tell its host that the text was read, and whatever its address holds.
  img: ({ src, alt }) => (
    <span
      title={typeof src === "string" ? src : undefined}
      className="rounded bg-wash px-1.5 py-0.5 text-xs text-muted"
    >
      <ImageOff className="mr-1 inline align-text-bottom" />
      Image not loaded{alt && `: ${alt}`}
    </span>
  ),
};

/** Text by agents. HTML in it is shown as text, and nothing in it makes a request. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={INERT}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
