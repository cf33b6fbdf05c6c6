// Topics, the pages that they share, and what discovery has found.
import { type Carrier, firstName, isNew, mapped } from './carrier.ts';

interface TopicRow {
  id: number;
  name: string;
  words: string;
  seeds: string;
}

/** Scores hold only for the words that gave them, so a namesake with other words stays a topic of its own. */
function carryTopics(carrier: Carrier): void {
  const fresh: TopicRow[] = [];
  const topics = carrier.all<TopicRow>('SELECT * FROM source.topics ORDER BY id');
  const named = (name: string): TopicRow | undefined =>
    carrier.all<TopicRow>('SELECT * FROM main.topics WHERE name = ?', name)[0];
  for (const topic of topics) {
    const isTaken = (name: string): boolean =>
      name !== topic.name && [...topics, ...fresh].some((other) => other.name.toLowerCase() === name.toLowerCase());
    const name = firstName(topic.name, (one) => !isTaken(one) && (named(one)?.words ?? topic.words) === topic.words);
    if (name !== topic.name)
      carrier.notes.push(`The source's topic "${topic.name}" has other words, and is called "${name}" here.`);
    const own = named(name);
    if (!own) fresh.push({ ...topic, name });
    else {
      carrier.pair('topics', topic.id, own.id);
      const seeds = new Set([own, topic].flatMap((one) => JSON.parse(one.seeds)));
      carrier.run('UPDATE main.topics SET seeds = ? WHERE id = ?', JSON.stringify([...seeds]), own.id);
    }
  }
  carrier.numberRest('topics');
  for (const { id, name, words, seeds } of fresh)
    carrier.run(`INSERT INTO main.topics VALUES (${mapped('topics', '?')}, ?, ?, ?)`, id, name, words, seeds);
  carrier.copy('topic_work', { onConflict: 'DO NOTHING' });
}

function carryWebPages(carrier: Carrier): void {
  carrier.copy('web_pages', { set: { id: mapped('pages', 'theirs.id') }, where: isNew('pages', 'theirs.id') });
  carrier.run(`INSERT INTO main.web_page_index (rowid, text, title) SELECT id, fold(text), fold(title)
    FROM main.web_pages WHERE id IN (SELECT new FROM map_pages WHERE is_new)`);
  for (const table of ['web_texts', 'web_citations']) carrier.copy(table, { where: isNew('pages', 'theirs.page_id') });
  carrier.copy('web_redirects', { onConflict: 'DO NOTHING' });
  const differing = carrier.count(
    `source.web_pages AS theirs CROSS JOIN main.web_pages AS own USING (key) WHERE own.text <> theirs.text`,
  );
  carrier.note(differing, 'web page', (pages) => `The source has another text for ${pages}. The project's stays.`);

  const disputed = carrier.count(`source.topic_pages AS theirs CROSS JOIN main.topic_pages AS own
    ON own.topic_id = ${mapped('topics', 'theirs.topic_id')} AND own.page_id = ${mapped('pages', 'theirs.page_id')} WHERE own.mark <> theirs.mark`);
  carrier.note(disputed, 'web page', (pages) => `The two mark ${pages} differently. The project's mark stays.`);
  carrier.copy('topic_pages', {
    onConflict: `DO UPDATE SET mark = ifnull(mark, excluded.mark), score = coalesce(mark, excluded.mark, score),
      is_own = max(is_own, excluded.is_own)`,
  });
  carrier.copy('topic_links', { onConflict: 'DO NOTHING' });
  carrier.run(`DELETE FROM main.topic_links AS link WHERE topic_id IN (SELECT new FROM map_topics WHERE NOT is_new) AND EXISTS (
    SELECT 1 FROM main.web_pages AS page CROSS JOIN main.topic_pages AS judged ON judged.topic_id = link.topic_id AND judged.page_id = page.id
    WHERE page.key = link.key)`);
}

function carrySites(carrier: Carrier): void {
  const progressOf = (row: string): string =>
    `instr('waiting failed judging off-topic exploring explored', ${row}.state)`;
  carrier.carry('sites', ['topic_id', 'name']);
  carrier.replace('sites', `${progressOf('theirs')} > ${progressOf('own')}`);
  carrier.copy('site_links', {
    onConflict: `DO UPDATE SET (state, page_id, new_forms) = (excluded.state, excluded.page_id, excluded.new_forms)
      WHERE state <> 'read' AND excluded.state = 'read'`,
  });
  carrier.copy('site_forms', { onConflict: 'DO NOTHING' });
  carrier.copy('site_forums', {
    onConflict: `DO UPDATE SET (page_url, state, entry_url, title) = (excluded.page_url, excluded.state, excluded.entry_url, excluded.title)
      WHERE state <> 'resolved' AND excluded.state = 'resolved'`,
  });
  carrier.copy('site_searches', {
    onConflict: 'DO UPDATE SET pages = max(pages, excluded.pages), is_spent = max(is_spent, excluded.is_spent)',
  });
  carrier.copy('discovery_settings', { set: { id: '1' }, onConflict: 'DO NOTHING' });
  if (
    carrier.count('source.discovery_settings WHERE settings NOT IN (SELECT settings FROM main.discovery_settings)') > 0
  )
    carrier.notes.push("The source has other settings for discovery. The project's stay.");
}

export function carryWeb(carrier: Carrier): void {
  carryTopics(carrier);
  carryWebPages(carrier);
  carrySites(carrier);
}
