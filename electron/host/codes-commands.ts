import type { CodeProgress } from '../../shared/codes.ts';
import { isAbort } from '../../shared/errors.ts';
import type { codesChannels } from '../../shared/ipc/codes.ts';
import { importCodings } from '../engine/api/code-exchange.ts';
import { applyCodes, sampleUncertain, trainCodes } from '../engine/api/code-training.ts';
import * as api from '../engine/api/codes.ts';
import type { RunOptions } from '../engine/api/operation.ts';
import type { Commands, Host } from './context.ts';

const JOB = 'codes';

async function asJob<Result>(
  { jobs, emit }: Host,
  work: (run: RunOptions<CodeProgress>) => Promise<Result>,
): Promise<Result | null> {
  try {
    return await jobs.run(JOB, (signal) => work({ signal, onProgress: (news) => emit('codes.progress', news, JOB) }));
  } catch (error) {
    if (isAbort(error)) return null;
    throw error;
  }
}

export const codesCommands: Commands<typeof codesChannels> = {
  'codes.save': (code, { project }) => api.saveCode(project, code),
  'codes.delete': ({ id }, { project }) => api.removeCode(project, id),
  'codes.drawSample': (args, { project }) => api.drawSample(project, args),
  'codes.deleteSample': ({ id }, { project }) => api.removeSample(project, id),
  'codes.set': (args, { project }) => api.codePost(project, args),
  'codes.undo': ({ coder }, { project }) => api.undoCoding(project, coder),
  'codes.import': ({ file }, { project }) => importCodings(project, file),
  'codes.train': (args, host) => asJob(host, (run) => trainCodes(host.project, args, run)),
  'codes.apply': ({ features, codeId }, host) =>
    asJob(host, (run) => applyCodes(host.project, { features, codeIds: codeId ? [codeId] : undefined }, run)),
  'codes.sampleUncertain': (args, host) => asJob(host, (run) => sampleUncertain(host.project, args, run)),
  'codes.stop': (_, { jobs }) => jobs.stop(JOB),
};
