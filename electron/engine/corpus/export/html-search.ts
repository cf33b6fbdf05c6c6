import type { PostRow } from '../../../../shared/post-fields.ts';

/** Of text in one piece, which a browser loads and searches in a few milliseconds. */
const PIECE_CHARACTERS = 1_000_000;

/** The posts' words as scripts, which a page may load from disk where it may fetch nothing. resources/export-search.js reads them. */
export class SearchPieces {
  count = 0;
  #rows: string[] = [];
  #characters = 0;

  get isFull(): boolean {
    return this.#characters >= PIECE_CHARACTERS;
  }

  add(file: string, { position, threadTitle, author, postedAt, text }: PostRow): void {
    const row = JSON.stringify([
      file,
      position,
      threadTitle,
      author ?? '',
      postedAt?.slice(0, 'YYYY-MM-DD'.length) ?? '',
      text,
    ]);
    // So that no browser takes a piece for markup.
    this.#rows.push(row.replaceAll('<', '\\u003c'));
    this.#characters += row.length;
  }

  /** The file of the rows since the last one. */
  take(): [file: string, chunks: string[]] {
    this.#characters = 0;
    return [`search/${++this.count}.js`, [`searchPiece([\n${this.#rows.splice(0).join(',\n')}\n]);\n`]];
  }
}
