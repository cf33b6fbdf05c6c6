const FIELDS = 'input:not([type=checkbox], [type=radio], [type=button], [type=submit]), textarea, select';

/** Whether a key press is one of the bare `keys`, and not typing. The same in the studio and in a live page. */
export function isShortcut(event: KeyboardEvent, keys: readonly string[]): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return false;
  const [target] = event.composedPath();
  const isTyping = target instanceof HTMLElement && (target.isContentEditable || target.matches(FIELDS));
  return !isTyping && keys.includes(event.key);
}
