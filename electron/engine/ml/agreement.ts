import { sum } from '../numbers.ts';

/** The normal quantile for 95%. */
const Z = 1.96;

/** Null where both always said the same one thing. */
export function cohensKappa<Verdict>(verdicts: [Verdict, Verdict][]): number | null {
  const total = verdicts.length;
  const agreed = verdicts.filter(([one, other]) => one === other).length;
  const times = (side: 0 | 1, verdict: Verdict): number => verdicts.filter((pair) => pair[side] === verdict).length;
  const byChance = sum(
    [...new Set(verdicts.flat() as Verdict[])].map((verdict) => times(0, verdict) * times(1, verdict)),
  );
  return byChance === total ** 2 ? null : (agreed * total - byChance) / (total ** 2 - byChance);
}

/** The 95% interval for a share. */
export function wilsonInterval(part: number, whole: number): [low: number, high: number] {
  const centre = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const reach = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}
