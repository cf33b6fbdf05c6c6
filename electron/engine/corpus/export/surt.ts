const SESSION = /(?<=^|&)(?:jsessionid|phpsessid|sid)=[\da-z]{32}(?:&|$)/;

function minimallyEscaped(text: string): string {
  let bytes = text;
  for (let before = ''; before !== bytes; ) {
    before = bytes;
    bytes = bytes.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  }
  return bytes.replace(/[^!"$&-~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`).toLowerCase();
}

const inByteOrder = (one: string, other: string): number => (one < other ? -1 : Number(one > other));

/** The key of an address in a web archive's index, as the Internet Archive's `surt` library makes it, which pywb uses. */
export function surtOf(url: string): string {
  const { hostname, port, pathname, search } = new URL(url);
  const host = hostname
    .replace(/^www\d*\./, '')
    .split('.')
    .reverse()
    .join(',');
  const path = minimallyEscaped(pathname)
    .replace(/\/{2,}/g, '/')
    .replace(/(?<=.)\/$/, '');
  const query = minimallyEscaped(search.slice(1))
    .replace(SESSION, '')
    .split('&')
    // Names are compared before values.
    .sort((one, other) => inByteOrder(one.replace('=', '\0'), other.replace('=', '\0')))
    .join('&');
  return `${host}${port && `:${port}`})${path}${query && `?${query}`}`;
}
