/**
 * The addresses in pasted text, each once: one on a line, or several apart by spaces, commas or a spreadsheet's tabs.
 * A line with no `http` in it is taken whole, and one that starts with `#` is a comment.
 */
export function addressesIn(text: string): string[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const addresses = lines
    .filter((line) => line && !line.startsWith('#'))
    .flatMap(
      (line) => line.replace(/[,;](?=https?:\/\/)/gi, ' ').match(/(?<=^|[\s"'<(])https?:\/\/[^\s"<>]+/gi) ?? line,
    )
    .map((address) => address.replace(/[,;]+$/, ''));
  return [...new Set(addresses)];
}
