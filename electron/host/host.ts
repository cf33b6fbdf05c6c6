// The entry of the utility process: the engine behind the IPC contract.
import { randomUUID } from 'node:crypto';
import { FocusError } from '../../shared/errors.ts';
import type { Channel } from '../../shared/ipc/channel.ts';
import { type ChannelName, channels, type StudioEvent } from '../../shared/ipc/contract.ts';
import { Peer } from '../../shared/ipc/peer.ts';
import type { PageLoaderApi } from '../../shared/ipc/render.ts';
import { onFileWarning } from '../engine/api/file-warnings.ts';
import { LabelSession } from '../engine/api/label-session.ts';
import { browserNetwork } from '../engine/api/network.ts';
import { openProject } from '../engine/api/project.ts';
import { RuleTeacher } from '../engine/api/rules/teacher.ts';
import { BackgroundScoring } from './background-scoring.ts';
import { commands, starters } from './commands.ts';
import type { Host } from './context.ts';
import { batchedEmit } from './event-batches.ts';
import { DemoForums } from './forums/demo-forums.ts';
import { ForumJobs } from './forums/forum-jobs.ts';
import { Jobs } from './jobs.ts';
import type { HostApi, MainApi } from './protocol.ts';
import { QueryThreads } from './readers.ts';
import { TopicJobs } from './topics/topic-jobs.ts';

function serve(port: typeof process.parentPort): void {
  let open: (Host & PageLoaderApi) | undefined;
  const deliver = (events: StudioEvent[]): void => main.tell('deliver', events);
  const api: HostApi = {
    async start({ projectFile, mayCreate, settings, interruptedJobs }) {
      const fileWarnings: string[] = [];
      onFileWarning((text) => fileWarnings.push(text));
      const project = openProject(projectFile, mayCreate ? 'create' : 'write');
      const emit = batchedEmit(deliver);
      const network = browserNetwork(main, settings.contact, (text) => emit('app.notice', { text }, text));
      const base = {
        ...network,
        project,
        fileWarnings,
        emit,
        jobs: new Jobs((keys) => main.tell('setRunningJobs', keys)),
        readers: new QueryThreads(project.file, deliver),
        svgToPng: (svg: string): Promise<string> => main.call('svgToPng', svg),
        demos: new DemoForums(project),
        labels: new LabelSession(project, network.fetcher),
        teacher: new RuleTeacher(network.fetcher),
      };
      open = {
        ...base,
        forums: new ForumJobs(base),
        topics: new TopicJobs(base),
        scoring: new BackgroundScoring(base),
      };
      for (const starter of starters) await starter(open, interruptedJobs);
    },
    // The main process has checked the channel and its arguments.
    async answer(channel, args) {
      const host = open;
      if (!host) throw new FocusError('No project is open.');
      const { answerer } = channels[channel as ChannelName] as Channel;
      if (answerer === 'query') return host.readers.query(channel, args);
      if (answerer === 'task')
        return host.jobs.run(`task:${randomUUID()}`, (signal) => host.readers.task(channel, args, signal));
      return Reflect.get(commands, channel)(args, host);
    },
    async close() {
      const host = open;
      open = undefined;
      await host?.jobs.close();
      await host?.scoring.close();
      await host?.readers.close();
      host?.project.close();
      await host?.fetcher.close();
    },
    applySettings: ({ contact }) => open?.fetcher.setContact(contact),
    loadForPage: async (id, request) => (await open?.loadForPage(id, request)) ?? null,
  };
  const main = new Peer<MainApi>((message) => port.postMessage(message), api);
  port.on('message', ({ data }) => main.receive(data));
}

serve(process.parentPort);
