import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { FocusError } from '../../../../shared/errors.ts';
import { cachePath } from '../../paths.ts';

export interface ModelFile {
  name: string;
  size: number;
  sha256: string;
}

export interface Model {
  /** Its repository on the hub. */
  name: string;
  revision: string;
  files: ModelFile[];
}

/** The heads fit these very weights, so no other file is taken for them. */
export const MODEL: Model = {
  name: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  files: [
    { name: 'config.json', size: 645, sha256: '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e' },
    {
      name: 'tokenizer.json',
      size: 9_081_518,
      sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
    {
      name: 'model.safetensors',
      size: 470_641_600,
      sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
    },
  ],
};

export function modelFolder(): string {
  return path.resolve(process.env.FOCUS_MODEL_DIR || cachePath(path.basename(MODEL.name)));
}

export const missingFiles = (folder: string, model = MODEL): ModelFile[] =>
  model.files.filter(
    ({ name, size }) => fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size !== size,
  );

export const isModelPresent = (folder = modelFolder()): boolean => missingFiles(folder).length === 0;

export async function isIntact(file: string, { sha256 }: ModelFile): Promise<boolean> {
  const hash = createHash('sha256');
  for await (const chunk of fs.createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest('hex') === sha256;
}

export async function checkModel(folder: string, model = MODEL): Promise<void> {
  for (const file of model.files) {
    const place = path.join(folder, file.name);
    if (!fs.existsSync(place))
      throw new FocusError(`The language model's ${file.name} is not in ${folder}.`, 'no-model');
    if (!(await isIntact(place, file)))
      throw new FocusError(`${place} is damaged, or is not that of ${model.name}: its checksum differs.`, 'no-model');
  }
}
