import type { Socket } from 'node:net';
import { MAX_HEADER_BYTES } from './limits.ts';

/** Browsers pass over a few stray bytes before the status line, such as the end of the last answer. */
const STATUS_LINE = /^[\s\S]{0,4}?http(?:\/\d(?:\.(\d))?)? +(\d{3})/i;
/** By then, the status line has shown whether the answer is HTTP. */
const STATUS_BYTES = 32;
const HEAD_END = /\n\r?\n/;
const FIELD = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*(.*?)[ \t]*$/s;
const CONTROLS = /[^\t\x20-\x7e\x80-\xff]/g;

type Field = [name: string, value: string];

/** The one field that says where the body ends. Lengths that differ stay, so that the answer is refused. */
function framing(fields: Field[]): Field[] {
  const valuesOf = (wanted: string): string[] =>
    fields.flatMap(([name, value]) => (name === wanted ? value.toLowerCase().split(/\s*,\s*/) : []));
  if (valuesOf('transfer-encoding').includes('chunked')) return [['transfer-encoding', 'chunked']];
  const lengths = new Set(valuesOf('content-length').filter((length) => /^\d+$/.test(length)));
  return [...lengths].map((length) => ['content-length', length]);
}

/** A response's head as a browser understands it, in the strict form that Node's parser takes. */
export function tidyHead(head: string): string {
  const [, minor = '1', status] = STATUS_LINE.exec(head) ?? [];
  const fields = head
    .replace(STATUS_LINE, '')
    .replace(/\r?\n[ \t]+/g, ' ')
    .split(/\r?\n/)
    .slice(1)
    .flatMap((line): Field[] => {
      const [, name, value = ''] = FIELD.exec(line) ?? [];
      const clean = value.replace(CONTROLS, ' ');
      return !name || (clean !== value && /^set-cookie$/i.test(name)) ? [] : [[name.toLowerCase(), clean]];
    });
  const rest = fields.filter(([name]) => name !== 'transfer-encoding' && name !== 'content-length');
  const lines = [...rest, ...framing(fields)].map(([name, value]) => `${name}: ${value}\r\n`);
  return `HTTP/1.${minor === '0' ? 0 : 1} ${status} \r\n${lines.join('')}\r\n`;
}

/** Tidies the head of the next answer that a socket receives, before Node's parser sees it. */
export function tidyNextHead(socket: Socket): void {
  const { push } = Object.getPrototypeOf(socket) as Socket;
  let held: Buffer = Buffer.alloc(0);
  socket.push = (chunk: Buffer | null): boolean => {
    if (chunk) held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const text = held.toString('latin1', 0, MAX_HEADER_BYTES);
    const status = STATUS_LINE.exec(text);
    const end = status && HEAD_END.exec(text.slice(status[0].length));
    if (chunk && !end && held.length < (status ? MAX_HEADER_BYTES : STATUS_BYTES)) return true;
    socket.push = push;
    if (!end) {
      socket.push(held);
      return chunk !== null || socket.push(null);
    }
    const length = status[0].length + end.index + end[0].length;
    const head = Buffer.from(tidyHead(text.slice(0, length)), 'latin1');
    const isInterim = status[2]?.startsWith('1');
    if (!isInterim) return socket.push(Buffer.concat([head, held.subarray(length)]));
    tidyNextHead(socket);
    return socket.push(held.subarray(length));
  };
}
