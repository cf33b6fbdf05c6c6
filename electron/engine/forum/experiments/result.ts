/** What one experiment found. A cell is null where there was nothing to count. */
export interface ExperimentResult {
  title: string;
  /** The first names what a row is about. */
  columns: string[];
  rows: [string, ...(number | null)[]][];
  /** What was left out, and why. */
  notes: string[];
}

export const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
