import { projectWith } from './corpus.ts';

const THINGS = ['pump', 'hose', 'spade', 'mower', 'shed', 'fence', 'barrow'];
const COMPLAINTS = ['broke again and I want a refund', 'is faulty, so I want a refund', 'broke and is faulty'];
const OTHERS = [
  'arrived on a sunny morning',
  'stands by the sunny wall',
  'arrived, and stands by the gate',
  'is green',
];

export const isComplaint = (text) => /broke|refund/.test(text);

/** 60 posts, of which every third is a complaint. 40 are in the board Tools and of 2023, and 20 in Seeds and of 2024. */
export const complaintsProject = () =>
  projectWith(
    Array.from({ length: 6 }, (_, thread) => ({
      title: `Order ${thread + 1}`,
      board: thread < 4 ? 'Tools' : 'Seeds',
      posts: Array.from({ length: 10 }, (_, place) => {
        const at = thread * 10 + place;
        return {
          text: `My ${THINGS[at % 7]} ${at % 3 === 0 ? COMPLAINTS[(at / 3) % 3] : OTHERS[at % 4]}.`,
          author: ['Annabel', 'Bertrand', 'Chiyo', 'Dmitri'][at % 4],
          postedAt: new Date(Date.UTC(thread < 4 ? 2023 : 2024, place, 1 + thread)).toISOString(),
        };
      }),
    })),
  );
