import { eld } from 'eld/extrasmall';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assessText, driversOf } from '../../../electron/engine/text/assess.ts';

const scoreOf = (text) => assessText(text).sentiment;

describe('language', () => {
  const sentences = {
    de: 'Der Teig ist über Nacht im Kühlschrank schön aufgegangen.',
    fr: "Je n'ai jamais eu de problème avec cette machine à café.",
    es: 'La bicicleta llegó ayer y todavía no la he probado.',
    pt: 'Não consegui instalar o programa no meu computador.',
    it: 'Ho comprato questa macchina due anni fa e funziona ancora.',
    nl: 'Ik heb de ketting gisteren vervangen en nu werkt het weer.',
    pl: 'Czy ktoś wie, jak wymienić łańcuch w tym rowerze?',
    tr: 'Bu sorunu nasıl çözebileceğimi bilen var mı?',
    ru: 'Подскажите, как заменить цепь на этом велосипеде?',
    uk: 'Підкажіть, як замінити ланцюг на цьому велосипеді?',
    ar: 'هل يعرف أحد كيف يمكن إصلاح هذه المشكلة؟',
    zh: '这个显卡的驱动怎么安装？',
    ja: '東京で自転車を修理できる店を探しています。',
    ko: '이 문제를 어떻게 해결하나요?',
  };

  test.each(Object.entries(sentences))('%s is named, as ELD itself names it, and is not scored', (language, text) => {
    expect(eld.detect(text).language).toBe(language);
    expect(assessText(text)).toEqual({ language, sentiment: null });
  });

  test.each(['Thanks!', 'Same here.', 'Me too', 'Brilliant', 'Any news?', '@ann_1 nice one https://x.example/a'])(
    'the short English post "%s" is scored',
    (text) => expect(assessText(text)).toEqual({ language: 'en', sentiment: expect.any(Number) }),
  );

  test.each(['Danke!', 'Geht nicht', 'Nein', 'Das war die beste Idee', '同问。', 'iPhone 很好用 :)', '', ' ', '12345'])(
    '"%s" is not scored, rather than neutral',
    (text) => expect(scoreOf(text)).toBeNull(),
  );

  test('signs with no words are scored in any language', () => {
    expect(scoreOf('👍')).toBeGreaterThan(0);
    expect(scoreOf(':(')).toBeLessThan(0);
  });
});

describe('sentiment', () => {
  test('one rated word scores as it does in VADER', () => {
    expect(scoreOf('The book was good.')).toBe(0.44);
    expect(scoreOf('The parcel came on Tuesday.')).toBe(0);
  });

  test('emphasis raises a score', () => {
    for (const text of ['The book was very good.', 'The book was GOOD.', 'The book was good!']) {
      expect(scoreOf(text)).toBeGreaterThan(0.44);
    }
    expect(scoreOf('The book was slightly good.')).toBeLessThan(0.44);
  });

  test.each([
    ['This grinder is not good.', -1],
    ['This grinder isn’t any good.', -1],
    ['I have had no problems with it.', 1],
    ['No, it is great.', 1],
    ['I could not be more pleased.', 1],
    ["I can't wait to try it.", 1],
    ['It is not only good, it is cheap.', 1],
    ['It looks good, but the motor is terrible.', -1],
    ["The pump doesn't work.", -1],
    ['It is flimsy and overpriced.', -1],
    ['It looks like the hard drive number is on the back.', 0],
    ['The manual is at https://example.org/great-love-happy for anyone.', 0],
  ])('"%s" has the sign %i', (text, sign) => expect(Math.sign(scoreOf(text))).toBe(sign));

  test('one kind word counts for less in a long post', () => {
    const long = `${'I moved the bracket to the other side of the frame. '.repeat(10)}The book was good.`;
    expect(scoreOf(long)).toBeGreaterThan(0);
    expect(scoreOf(long)).toBeLessThan(0.25);
  });

  test('the drivers are the rated words with their negation, the strongest first', () => {
    expect(driversOf('Not good. The case is terrible.')).toEqual([
      { words: 'terrible', weight: -2.1 },
      { words: 'not good', weight: -1.41 },
    ]);
  });

  test('any text gives null or a score from -1 to 1', async () => {
    const words = fc.array(
      fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('great', 'not', 'but', 'constructor', '!')),
    );
    await fc.assert(
      fc.property(words, (parts) => Math.abs(scoreOf(parts.join(' ')) ?? 0) <= 1),
      { seed: 1, numRuns: 300 },
    );
  });
});
