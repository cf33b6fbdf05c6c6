import { CODE_KEYS, type Code, isSameName } from '../../../../shared/codes.ts';
import { FocusError } from '../../../../shared/errors.ts';
import { listCodes } from '../codes.ts';
import { listCoders } from '../codings.ts';
import { type Carrier, firstName, mapped } from './carrier.ts';
import { HAS_SAME_TEXT } from './posts.ts';

const POST = mapped('thread_posts', 'theirs.post_id');
/** Work on a post that the source no longer holds is kept under its id, in case the post comes back. */
const POST_UID = `ifnull((SELECT uid FROM main.thread_posts WHERE id = ${POST}), theirs.post_uid)`;

function carryCodebook(carrier: Carrier): void {
  const own = listCodes(carrier.project);
  const all = carrier.all<Code>('SELECT * FROM source.codes ORDER BY id');
  const keys = new Set(own.map(({ key }) => key));
  const fresh = all.filter(({ id, name, description }) => {
    const known = own.find((code) => isSameName(code.name, name));
    if (known) carrier.pair('codes', id, known.id);
    if (known && description && description !== known.description)
      carrier.notes.push(`The source describes the code "${known.name}" differently. The project's description stays.`);
    return !known;
  });
  carrier.numberRest('codes');
  for (const { id, name, key: wanted, description } of fresh) {
    const isFree = (key: string): boolean =>
      !keys.has(key) && (key === wanted || fresh.every((code) => code.key !== key));
    const key = [wanted, ...CODE_KEYS].find(isFree) ?? CODE_KEYS.find((one) => !keys.has(one));
    if (!key)
      throw new FocusError(`The two codebooks together have more than ${CODE_KEYS.length} codes. Delete some first.`);
    keys.add(key);
    carrier.run(`INSERT INTO main.codes VALUES (${mapped('codes', '?')}, ?, ?, ?)`, id, name, key, description);
  }
}

/** Where a coder has worked on a post in both projects, their changes count in the order of their times. */
function interleaveCodings(carrier: Carrier, lastOwnId: number): void {
  const shared = carrier.all<{ uid: string; coder: string }>(
    `SELECT DISTINCT post_uid AS uid, coder FROM main.codings AS coding WHERE id > @lastOwnId
    AND EXISTS (SELECT 1 FROM main.codings WHERE post_uid = coding.post_uid AND coder = coding.coder AND id <= @lastOwnId)`,
    { lastOwnId },
  );
  for (const work of shared) {
    const rows = carrier.all<{ id: number; verdicts: string }>(
      'SELECT id, verdicts FROM main.codings WHERE post_uid = @uid AND coder = @coder ORDER BY coded_at, id',
      work,
    );
    let verdicts = {};
    for (const row of rows) {
      // A verdict on a code that the other codebook lacked still stands.
      verdicts = { ...verdicts, ...JSON.parse(row.verdicts) };
      carrier.run(
        'UPDATE main.codings SET id = (SELECT max(id) + 1 FROM main.codings), verdicts = ? WHERE id = ?',
        JSON.stringify(verdicts),
        row.id,
      );
    }
  }
  carrier.note(
    shared.length,
    'coding',
    (codings) => `Coders had worked on the same post in both, for ${codings}. The later change stands.`,
  );
}

function carryCodings(carrier: Carrier): void {
  const theirs = carrier.all<{ coder: string }>('SELECT DISTINCT coder FROM source.codings');
  const known = theirs.length > 0 ? listCoders(carrier.project) : [];
  for (const { coder } of theirs)
    carrier.run(
      'UPDATE source.codings SET coder = ? WHERE coder = ?',
      known.find((own) => isSameName(own, coder)) ?? coder,
      coder,
    );
  const [{ last = 0 } = {}] = carrier.all<{ last: number }>('SELECT ifnull(max(id), 0) AS last FROM main.codings');
  const verdicts = `(SELECT json_group_object(map.new, json(verdict.type)) FROM json_each(theirs.verdicts) AS verdict
    CROSS JOIN map_codes AS map ON map.old = CAST(verdict.key AS INTEGER))`;
  carrier.copy('codings', {
    set: { post_uid: POST_UID, verdicts },
    where: `NOT EXISTS (SELECT 1 FROM main.codings WHERE post_uid = ${POST_UID} AND coder = theirs.coder AND coded_at = theirs.coded_at)`,
  });
  interleaveCodings(carrier, last);
}

function carrySamples(carrier: Carrier): void {
  const samplesOf = (schema: string, uid: string): { id: number; name: string; method: string; posts: string }[] =>
    carrier.all(`SELECT *, (SELECT digest_of(group_concat(${uid} ORDER BY place)) FROM ${schema}.sampled_posts AS theirs
      WHERE sample_id = sample.id) AS posts FROM ${schema}.code_samples AS sample ORDER BY id`);
  const theirs = samplesOf('source', POST_UID);
  const own = theirs.length > 0 ? samplesOf('main', 'post_uid') : [];
  const fresh = theirs.filter(({ posts }) => own.every((sample) => sample.posts !== posts));
  carrier.numberRest('code_samples', `theirs.id IN (${fresh.map(({ id }) => id)})`);
  const names = own.map(({ name }) => name);
  for (const sample of fresh) {
    const name = firstName(sample.name, (one) => !names.some((taken) => isSameName(taken, one)));
    names.push(name);
    if (name !== sample.name) carrier.notes.push(`The source's sample "${sample.name}" is called "${name}" here.`);
    carrier.run(
      `INSERT INTO main.code_samples VALUES (${mapped('code_samples', '?')}, ?, ?)`,
      sample.id,
      name,
      sample.method,
    );
  }
  carrier.copy('sampled_posts', { set: { post_uid: POST_UID }, where: mapped('code_samples', 'theirs.sample_id') });
}

/** Gives work that had lost its post on one side the post that the other side holds. */
function claimPosts(carrier: Carrier): void {
  for (const table of ['codings', 'sampled_posts']) {
    const isLost = `NOT EXISTS (SELECT 1 FROM main.thread_posts WHERE id = ${table}.post_id)`;
    carrier.run(`UPDATE main.${table} SET post_id = post.id FROM (
        SELECT id, uid, forum FROM own_posts UNION SELECT ${mapped('thread_posts', 'id')}, uid, forum FROM theirs_posts) AS post
      WHERE post_uid = post.uid AND forum_id = post.forum AND ${isLost}`);
  }
}

function carryPredictions(carrier: Carrier): void {
  carrier.copy('applied_codes', { onConflict: 'DO NOTHING' });
  const isSameModel = `(SELECT fingerprint FROM source.applied_codes WHERE code_id = theirs.code_id) =
    (SELECT fingerprint FROM main.applied_codes WHERE code_id = ${mapped('codes', 'theirs.code_id')})`;
  carrier.copy('predictions', { where: `${isSameModel} AND ${HAS_SAME_TEXT}`, onConflict: 'DO NOTHING' });
  carrier.copy('post_vectors', { where: HAS_SAME_TEXT, onConflict: 'DO NOTHING' });
  const others = carrier.count(`source.applied_codes AS theirs WHERE NOT ${isSameModel}`);
  carrier.note(
    others,
    'code',
    (codes) => `The predictions for ${codes} were made by another model, and are left out. Apply the codes again.`,
  );
}

export function carryCodes(carrier: Carrier): void {
  carryCodebook(carrier);
  carryCodings(carrier);
  carrySamples(carrier);
  claimPosts(carrier);
  carryPredictions(carrier);
}
