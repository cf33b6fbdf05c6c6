export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Text for XML, which has no way to write a control character. */
export const xml = (value: unknown): string =>
  escapeHtml(
    String(value)
      .toWellFormed()
      .replace(/[\p{Cc}\ufffe\uffff]/gu, ' '),
  );
