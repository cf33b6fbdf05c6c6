/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Words that moved a sentiment score, and by how much (about -4 to 4). */
export interface Driver extends Span {
  weight: number;
}
