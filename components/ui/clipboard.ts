/** Whether it worked. A page served to a phone over plain HTTP has no `navigator.clipboard`. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyThroughEvent(text);
  }
}

function copyThroughEvent(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  // oxlint-disable-next-line typescript/no-deprecated -- the only way outside a secure context
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
