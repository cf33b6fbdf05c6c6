import * as z from 'zod';
import {
  type Code,
  type CodeProgress,
  type CoderAgreement,
  type CodeStanding,
  FEATURE_KINDS,
  type ImportedCodings,
  type PostPlace,
  type Sample,
  type SampledPost,
  STRATA,
  type Trainings,
} from '../codes.ts';
import { searchSchema as search } from '../search.ts';
import { command, noArgs, query, returns, rowId, task } from './channel.ts';

const coder = z.string();
const byId = z.object({ id: rowId });
const inFile = z.object({ file: z.string() });
const features = z.enum(FEATURE_KINDS);
const place = z.object({ uid: z.string(), threadId: rowId, position: rowId });

export const codesChannels = {
  'codes.overview': query(noArgs, returns<{ codes: Code[]; samples: Sample[]; predictedIds: number[] }>()),
  'codes.standing': query(noArgs, returns<{ codes: CodeStanding[]; hasEncoder: boolean }>()),
  'codes.predictionGaps': query(z.object({ searches: z.array(search) }), returns<string[]>()),
  'codes.save': command(
    z.object({ id: rowId.optional(), name: z.string(), key: z.string().optional(), description: z.string() }),
    returns<Code>(),
  ),
  'codes.delete': command(byId, returns()),
  'codes.drawSample': command(
    z.object({
      name: z.string().optional(),
      search,
      size: z.number(),
      seed: z.number(),
      strata: z.enum(STRATA).optional(),
    }),
    returns<Sample>(),
  ),
  'codes.deleteSample': command(byId, returns()),
  /** A sample's posts, or the given ones, with this coder's work. */
  'codes.posts': query(z.object({ coder, of: rowId.or(z.array(place)) }), returns<SampledPost[]>()),
  'codes.set': command(
    z.object({ post: z.string(), coder, codeIds: z.array(rowId).optional(), note: z.string().optional() }),
    returns(),
  ),
  'codes.undo': command(z.object({ coder }), returns<PostPlace | null>()),
  'codes.agreement': query(z.object({ sampleId: rowId.optional() }), returns<CoderAgreement>()),
  'codes.export': task(inFile, returns<number>()),
  'codes.import': command(inFile, returns<ImportedCodings>()),
  /** These three give null if they were stopped. */
  'codes.train': command(z.object({ features }), returns<Trainings | null>()),
  'codes.apply': command(z.object({ features, codeId: rowId.optional() }), returns<Trainings | null>()),
  'codes.sampleUncertain': command(
    z.object({ features, codeId: rowId }),
    returns<(Trainings & { sample: Sample }) | null>(),
  ),
  'codes.stop': command(noArgs, returns()),
};

export interface CodesEvents {
  'codes.progress': CodeProgress;
}
