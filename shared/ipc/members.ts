import * as z from 'zod';
import type { ExportResult } from '../corpus.ts';
import type { Erasure } from '../erasure.ts';
import { MEMBER_FORMATS, MEMBER_ORDERS, MEMBER_SUBJECTS, type Member, type MemberPage } from '../members.ts';
import type { DoubtfulName } from '../pseudonyms.ts';
import { command, type KeyedPage, noArgs, query, returns, rowId, task } from './channel.ts';

const forumId = rowId.optional();
const whom = z.object({ forum: rowId, name: z.string(), everywhere: z.boolean() });

export const membersChannels = {
  'members.list': query(
    z.object({
      forumId,
      order: z.enum(MEMBER_ORDERS),
      name: z.string().optional(),
      after: z.int().nonnegative().nullable(),
    }),
    returns<KeyedPage<Member, number>>(),
  ),
  'members.page': query(z.object({ forumId, id: z.string() }), returns<MemberPage | null>()),
  'members.doubtful': task(noArgs, returns<DoubtfulName[]>()),
  'members.export': task(
    z.object({
      file: z.string(),
      forumId,
      what: z.enum(MEMBER_SUBJECTS),
      format: z.enum(MEMBER_FORMATS),
      pseudonymise: z.boolean(),
    }),
    returns<ExportResult>(),
  ),
  'members.previewErasure': task(whom, returns<Erasure>()),
  'members.erase': command(whom, returns()),
};
