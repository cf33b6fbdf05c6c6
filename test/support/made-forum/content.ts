const WORDS = {
  latin:
    'apple bark clay drain elder frost graft hedge ivy juniper kale leaf mulch nettle onion prune quince root seed thyme'.split(
      ' ',
    ),
  cyrillic: 'яблоко кора глина вода бузина мороз почка забор плющ куст капуста лист мульча лук корень семя'.split(' '),
  han: '苹果 树皮 黏土 排水 霜冻 嫁接 树篱 白菜 叶子 洋葱 修剪 根部 种子 香草 浇水 施肥'.split(' '),
};
const AUTHORS = ['ann', 'bert', 'chloe', 'dev', 'emma', 'farid', 'greta'];

export const THREADS_A_PAGE = 6;
export const POSTS_A_PAGE = 4;

const slugOf = (title) => title.toLowerCase().replaceAll(' ', '-');

/**
 * Boards in two categories, with a sub-board and an empty board, and their threads. `sizes` are the boards' thread
 * counts, and `postsIn(n)` is the length of the nth thread.
 */
export function makeContent({ script = 'latin', sizes = [15, 7, 3, 0, 4], postsIn = (n) => [3, 1, 10, 2, 4][n % 5] }) {
  let state = 11;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const words = (count) => Array.from({ length: count }, () => WORDS[script][random(WORDS[script].length)]).join(' ');
  const named = (id, title) => ({ id, title, slug: slugOf(title) });
  const categories = [named(1, 'Outdoors'), named(2, 'Under glass')];
  const names =
    script === 'latin' ? ['Vegetables', 'Fruit trees', 'Orchids', 'Swap shop', 'Heritage apples'] : WORDS[script];
  const boards = sizes.map((_, at) => ({ ...named(at + 1, names[at]), about: words(9), threads: [], children: [] }));
  for (const [at, board] of boards.entries()) {
    board.parent = at === 4 ? boards[1] : null;
    board.parent?.children.push(board);
    board.category = board.parent?.category ?? categories[at < 2 ? 0 : 1];
    board.trail = [...(board.parent?.trail ?? [board.category.slug]), board.slug];
  }
  let postId = 1000;
  const threads = boards
    .flatMap((board, at) => Array.from({ length: sizes[at] }, (_, place) => ({ board, place: place + 1 })))
    .map(({ board, place }, n) => {
      const time = (reply) => new Date(Date.UTC(2023, 10, 28 - 3 * n, 1 + reply, 7 * n));
      const posts = Array.from({ length: postsIn(n) }, (_, reply) => ({
        id: ++postId,
        author: AUTHORS[random(AUTHORS.length)],
        time: time(reply),
        text: `${words(12 + random(30))}. ${words(8 + random(20))}.`,
      }));
      const thread = { ...named(101 + n, words(4 + random(3))), board, place, posts };
      board.threads.push(thread);
      return thread;
    });
  return { categories, boards, threads, authors: AUTHORS };
}
