import { expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { learnTemplate } from '../../../../electron/engine/page/posts/learn/template.ts';
import { readSample, sampleAgreement } from '../../../../electron/engine/page/posts/sample-reading.ts';
import { postMarkup, sentence } from '../../../support/plain-forum.ts';

const NAMES = ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri', 'Esther'];

test('rows that show the times of replies, and name nobody, cast no doubt on the authors', () => {
  const samples = [1, 2, 3, 4].map((id) => {
    const time = (at) => `${id} March 2024, 1${at}:05`;
    const posts = NAMES.map((author, at) =>
      postMarkup({ id: 10 * id + at, author, time: time(at), text: sentence(10 * id + at) }),
    );
    const title = `About plot ${id}`;
    return {
      page: parsePage(`<h1>${title}</h1>${posts.join('')}`, `http://example.org/thread/${id}`),
      servedAt: Date.UTC(2025, 0, 1),
      isFirst: true,
      isLast: true,
      listed: { title, board: null, names: ['Views', time(2)], numbers: [], time: null },
    };
  });
  const { template, dates } = learnTemplate(samples);
  const agreement = sampleAgreement(samples.map((sample) => readSample(sample, template, dates)));
  expect(agreement).toEqual({ title: { agreed: 4, compared: 4 } });
});
