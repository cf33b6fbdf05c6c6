import type { Channel, Handlers } from '../../shared/ipc/channel.ts';
import type { Emit } from '../../shared/ipc/contract.ts';
import type { LabelSession } from '../engine/api/label-session.ts';
import type { Workspace } from '../engine/api/operation.ts';
import type { Project } from '../engine/api/project.ts';
import type { RuleTeacher } from '../engine/api/rules/teacher.ts';
import type { BackgroundScoring } from './background-scoring.ts';
import type { DemoForums } from './forums/demo-forums.ts';
import type { ForumJobs } from './forums/forum-jobs.ts';
import type { Jobs } from './jobs.ts';
import type { QueryThreads } from './readers.ts';
import type { TopicJobs } from './topics/topic-jobs.ts';

/** What a command has to work with. The engine's process serves one project, for as long as it lives. */
export interface Host extends Workspace {
  /** What was wrong with the file at its opening, until the window is told. */
  fileWarnings: string[];
  emit: Emit;
  jobs: Jobs;
  readers: QueryThreads;
  forums: ForumJobs;
  topics: TopicJobs;
  scoring: BackgroundScoring;
  demos: DemoForums;
  labels: LabelSession;
  teacher: RuleTeacher;
  svgToPng(svg: string): Promise<string>;
}

export type HostBase = Omit<Host, 'forums' | 'topics' | 'scoring'>;

/** What a query or a task has to work with, in its worker. */
export interface Reader {
  /** Opened read-only. */
  project: Project;
  emit: Emit;
  /** Aborted when a task is cancelled, or the studio quits. */
  signal: AbortSignal;
}

export type Commands<Channels extends Record<string, Channel>> = Handlers<Channels, 'command', Host>;
export type Queries<Channels extends Record<string, Channel>> = Handlers<Channels, 'query' | 'task', Reader>;

/** Runs once the project is open. `interruptedJobs` holds the keys of the jobs that ran when the engine last died. */
export type Starter = (host: Host, interruptedJobs: string[]) => void | Promise<void>;
