import { type Carrier, isNew, mapped, paired } from './carrier.ts';

/** Saved files. A download that was cut short has no hash yet, and its file still waits. */
export function carryFiles(carrier: Carrier): void {
  const isBetter =
    "theirs.state <> 'waiting' AND own.state = 'waiting' OR theirs.state = 'saved' AND own.state <> 'saved'";
  carrier.pairBy('files', ['forum_id', 'url']);
  carrier.numberRest('files');
  carrier.pairBy('file_contents', ['sha256']);
  carrier.numberRest(
    'file_contents',
    `theirs.id IN (SELECT content_id FROM source.files AS theirs WHERE ${isNew('files', 'theirs.id')}
      UNION SELECT theirs.content_id FROM ${paired('files')} WHERE ${isBetter})`,
  );
  carrier.copy('file_contents');
  carrier.copy('file_chunks', { where: isNew('file_contents', 'theirs.content_id') });
  carrier.copy('files');
  carrier.replace('files', isBetter, { set: { is_frame: 'min(own.is_frame, theirs.is_frame)' } });
  for (const table of ['post_files', 'author_files']) carrier.copy(table, { onConflict: 'DO NOTHING' });
  carrier.copy('scanned_pages', {
    where: mapped('pages', 'theirs.page_id'),
    onConflict: 'DO UPDATE SET fetched_at = max(fetched_at, excluded.fetched_at)',
  });
  const differing = carrier.count(
    `${paired('files')} WHERE theirs.state = 'saved' AND own.content_id IS NOT ${mapped('file_contents', 'theirs.content_id')}`,
  );
  carrier.note(differing, 'file', (files) => `The source has other bytes for ${files}. The project's stay.`);
}
