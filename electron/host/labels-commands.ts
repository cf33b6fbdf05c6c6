import type { labelsChannels } from '../../shared/ipc/labels.ts';
import { listLabels } from '../engine/store/labels.ts';
import { adoptedModel, adoptModel, dropAdoptedModel } from '../engine/store/models.ts';
import type { Commands, Host } from './context.ts';
import type { LabelDesk } from './label-desk.ts';

let desk: Promise<LabelDesk> | undefined;

function deskOf(host: Host): Promise<LabelDesk> {
  desk ??= import('./label-desk.ts').then(({ LabelDesk }) => new LabelDesk(host.project, host.fetcher));
  return desk;
}

export const labelsCommands: Commands<typeof labelsChannels> = {
  'labels.overview': async (_, host) => {
    const adopted = adoptedModel(host.project);
    return {
      labels: listLabels(host.project),
      canUndo: (await deskOf(host)).canUndo,
      adopted: adopted && {
        adoptedAt: adopted.adoptedAt,
        labels: adopted.examples.length,
        withBuiltIn: adopted.withBuiltIn,
      },
    };
  },
  'labels.view': async ({ url }, host) => (await deskOf(host)).view(url),
  'labels.set': async ({ url, type }, host) => (await deskOf(host)).label(url, type),
  'labels.delete': async ({ key }, host) => (await deskOf(host)).delete(key),
  'labels.undo': async (_, host) => (await deskOf(host)).undo(),
  'labels.next': async ({ url }, host) => (await deskOf(host)).next(url),
  'labels.import': async ({ file }, host) => (await deskOf(host)).import(file),
  'model.adopt': ({ trained }, { project }) => (trained ? adoptModel(project, trained) : dropAdoptedModel(project)),
};
