import { expect, test } from 'vitest';
import { termsOf, WordFinder } from '../../../electron/engine/topic/terms.ts';

test.each([
  ['bird', 'Birds and a birdwatcher', 2],
  ['bee', 'Bees have been here', 1],
  ['solar system', 'The solar wind crosses the Solar System', 1],
  ['Vogel', 'Viele Vögel', 1],
  ['птица', 'Птицы и птицами', 2],
  ['蜜蜂', '养蜜蜂的人很多', 1],
  ['鸟', '鸟', 1],
  ['ミツバチ', 'このミツバチは', 1],
  ['꿀벌', '꿀벌은 난다', 1],
  ['1914', 'In 1914, not 1939', 1],
])('%s is found in "%s" %i times', (word, text, count) => {
  expect(new WordFinder([word]).find(termsOf(text))).toHaveLength(count);
});
