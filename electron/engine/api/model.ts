// Getting the language model onto this computer.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { FocusError } from '../../../shared/errors.ts';
import type { ScoringProgress } from '../../../shared/sentiment.ts';
import { sum } from '../numbers.ts';
import { checkModel, isIntact, MODEL, type ModelFile, missingFiles, modelFolder } from '../text/model/files.ts';
import type { Network, RunOptions } from './operation.ts';

export { isModelPresent } from '../text/model/files.ts';

const HUB = 'https://huggingface.co';

const bytesOf = (files: ModelFile[]): number => sum(files.map(({ size }) => size));

export const MODEL_BYTES = bytesOf(MODEL.files);

/** A file gets its name only once it is whole and right. */
async function place(folder: string, file: ModelFile, write: (draft: string) => Promise<void>): Promise<void> {
  fs.mkdirSync(folder, { recursive: true });
  const draft = path.join(folder, `${file.name}.${randomUUID()}.part`);
  try {
    await write(draft);
    if (!(await isIntact(draft, file)))
      throw new FocusError(`The language model's ${file.name} arrived with the wrong checksum, and was not kept.`);
    fs.renameSync(draft, path.join(folder, file.name));
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Fetches the files that the folder lacks. `HF_ENDPOINT` names a mirror of the hub, as it does for the hub's own clients. */
export async function downloadModel(
  { fetcher }: Network,
  { folder = modelFolder(), model = MODEL, hub = process.env.HF_ENDPOINT || HUB } = {},
  { signal, onProgress }: RunOptions<ScoringProgress> = {},
): Promise<void> {
  const wanted = missingFiles(folder, model);
  const other = wanted.find(({ name }) => fs.existsSync(path.join(folder, name)));
  if (other) throw new FocusError(`${path.join(folder, other.name)} is not that of ${model.name}.`, 'no-model');
  for (const [index, file] of wanted.entries()) {
    const url = `${hub.replace(/\/+$/, '')}/${model.name}/resolve/${model.revision}/${file.name}`;
    fetcher.allow(url);
    await place(folder, file, async (draft) => {
      await fetcher.fetchFile(url, {
        signal,
        maxBytes: file.size,
        open() {
          let done = bytesOf(wanted.slice(0, index));
          fs.writeFileSync(draft, '');
          return (chunk) => {
            fs.appendFileSync(draft, chunk);
            done += chunk.length;
            onProgress?.({ stage: 'downloading', done, total: bytesOf(wanted) });
          };
        },
      });
    });
  }
}

/** For a computer that cannot reach the hub. */
export async function copyModel(from: string, { folder = modelFolder(), model = MODEL } = {}): Promise<void> {
  await checkModel(from, model);
  for (const file of model.files)
    await place(folder, file, (draft) => fs.promises.copyFile(path.join(from, file.name), draft));
}
