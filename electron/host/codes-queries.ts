import type { codesChannels } from '../../shared/ipc/codes.ts';
import { exportCodings } from '../engine/api/code-exchange.ts';
import { isModelPresent } from '../engine/api/code-training.ts';
import * as api from '../engine/api/codes.ts';
import type { Queries } from './context.ts';

export const codesQueries: Queries<typeof codesChannels> = {
  'codes.overview': (_, { project }) => ({
    codes: api.listCodes(project),
    samples: api.listSamples(project),
    predictedIds: api.appliedCodeIds(project),
  }),
  'codes.standing': (_, { project }) => ({ codes: api.codebookOf(project), hasEncoder: isModelPresent() }),
  'codes.predictionGaps': ({ searches }, { project }) => api.predictionGaps(project, searches),
  'codes.posts': ({ coder, of }, { project }) =>
    Array.isArray(of) ? api.withCodings(project, of, coder) : api.samplePosts(project, of, coder),
  'codes.agreement': ({ sampleId }, { project }) => api.coderAgreement(project, sampleId),
  'codes.export': ({ file }, { project }) => exportCodings(project, file),
};
