import { PAGE_COLUMNS } from '../pages.ts';
import { type Carrier, mapped, paired } from './carrier.ts';

/** Gives each page its number, and notes in `lost_pages` which side's copy of a forum's page gives way to the other's. */
export function pairPages(carrier: Carrier): void {
  const forum = `ifnull(${mapped('forums', 'theirs.forum_id')}, 0)`;
  carrier.pairBy('pages', ['key'], `ifnull(own.forum_id, 0) = ${forum}`);
  carrier.numberRest('pages');
  carrier.run(`CREATE TEMP TABLE lost_pages AS
    SELECT map.old, map.new, own.forum_id, iif(theirs.fetched_at > own.fetched_at, 'own', 'theirs') AS side
    FROM ${paired('pages')} WHERE own.forum_id NOT NULL AND (own.fetched_at <> theirs.fetched_at OR own.size <> theirs.size)`);
  carrier.run('CREATE UNIQUE INDEX temp.lost_pages_by_number ON lost_pages (new)');
}

const SIDES = [
  { side: 'own', schema: 'main', id: 'new', other: 'theirs', otherId: 'old' },
  { side: 'theirs', schema: 'source', id: 'old', other: 'own', otherId: 'new' },
];

/** Keeps a copy that gives way as an earlier page, if it shows a post that the other side's pages do not. */
export function setPagesAside(carrier: Carrier): void {
  for (const { side, schema, id, other, otherId } of SIDES) {
    carrier.run(`CREATE TEMP TABLE unshown_${side} AS SELECT post.id, lost.${id} AS page_id
      FROM ${side}_posts AS post CROSS JOIN lost_pages AS lost ON lost.new = post.page AND lost.side = '${side}'
      WHERE NOT EXISTS (SELECT 1 FROM map_thread_posts AS map CROSS JOIN ${other}_posts AS twin ON twin.id = map.${otherId}
        WHERE map.${id} = post.id AND twin.words = post.words AND twin.page NOT NULL AND twin.fetched_at >= post.fetched_at)`);
    carrier.run(`INSERT INTO ${schema}.earlier_pages (forum_id, page_id, run_id, ${PAGE_COLUMNS})
      SELECT forum_id, id, (SELECT max(id) FROM ${schema}.runs WHERE forum_id = page.forum_id), ${PAGE_COLUMNS}
      FROM ${schema}.pages AS page WHERE id IN (SELECT page_id FROM unshown_${side}) AND NOT EXISTS (
        SELECT 1 FROM ${schema}.earlier_pages WHERE page_id = page.id AND fetched_at = page.fetched_at AND size = page.size)`);
    carrier.run(`UPDATE ${schema}.thread_posts AS post SET page_id = NULL, earlier_page_id = (
        SELECT earlier.id FROM ${schema}.pages AS page CROSS JOIN ${schema}.earlier_pages AS earlier
        ON earlier.page_id = page.id AND earlier.fetched_at = page.fetched_at AND earlier.size = page.size WHERE page.id = post.page_id)
      WHERE id IN (SELECT id FROM unshown_${side})`);
  }
}

/** Pages stay packed as they are, so the dictionaries that they need come with them. */
export function carryPages(carrier: Carrier): void {
  const isLater = "theirs.id IN (SELECT old FROM lost_pages WHERE side = 'own')";
  carrier.pairBy('earlier_pages', ['page_id', 'fetched_at', 'size']);
  carrier.numberRest('earlier_pages');
  carrier.pairBy('page_dictionaries', ['forum_id', 'body']);
  carrier.numberRest(
    'page_dictionaries',
    `theirs.id IN (SELECT dictionary_id FROM source.held_pages
      UNION SELECT dictionary_id FROM source.earlier_pages WHERE id IN (SELECT old FROM map_earlier_pages WHERE is_new)
      UNION SELECT dictionary_id FROM source.pages AS theirs WHERE id IN (SELECT old FROM map_pages WHERE is_new) OR ${isLater})`,
  );
  const isTaken = `EXISTS (SELECT 1 FROM main.page_dictionaries WHERE forum_id = ${mapped('forums', 'theirs.forum_id')} AND kind = theirs.kind)`;
  carrier.copy('page_dictionaries', {
    set: { kind: `iif(${isTaken}, theirs.kind || ' ' || ${mapped('page_dictionaries', 'theirs.id')}, theirs.kind)` },
  });
  carrier.copy('pages');
  carrier.replace('pages', isLater);
  carrier.copy('earlier_pages');
}

/** The joined forums that have gained a page, or a later copy of one. */
export const forumsWithNewPages = (carrier: Carrier): number[] =>
  carrier
    .all<{ id: number }>(`SELECT forum_id AS id FROM lost_pages WHERE side = 'own'
      UNION SELECT forum_id FROM map_pages CROSS JOIN main.pages ON id = new WHERE is_new AND forum_id IN (SELECT new FROM joins)`)
    .map(({ id }) => id);
