import { formatPercent } from '../../../../shared/format.ts';
import type { ScoringProgress } from '../../../../shared/sentiment.ts';
import { downloadModel, isModelPresent, MODEL_BYTES } from '../../../engine/api/model.ts';
import { openNetwork } from '../../../engine/api/network.ts';
import { openScorer, type Scorer } from '../../../engine/api/scoring.ts';
import { bar, progressLine } from '../../progress-bar.ts';
import { interruptSignal, say } from '../../terminal.ts';

export const showProgress = ({ stage, done, total }: ScoringProgress): void =>
  progressLine.show(`${bar(done / total)} ${stage} ${formatPercent(done / total)}`);

/** Runs `work` with the language model, which is downloaded first if need be. */
export async function withScorer(work: (scorer: Scorer, signal: AbortSignal) => Promise<void>): Promise<void> {
  const signal = interruptSignal();
  let scorer: Scorer | undefined;
  try {
    if (!isModelPresent()) {
      say(`Downloading the language model, once: ${Math.round(MODEL_BYTES / 1e6)} MB.`);
      const network = await openNetwork({}, say);
      await downloadModel(network, {}, { signal, onProgress: showProgress }).finally(network.close);
      progressLine.clear();
    }
    scorer = await openScorer();
    await work(scorer, signal);
  } finally {
    progressLine.clear();
    await scorer?.close();
  }
}
