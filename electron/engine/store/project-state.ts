import type { Project } from './project.ts';

/** Changes with every commit, through this connection or another. */
export const stateOf = (project: Project): string =>
  project.sql<string>("SELECT data_version || ' ' || total_changes() FROM pragma_data_version").pluck().get() ?? '';
