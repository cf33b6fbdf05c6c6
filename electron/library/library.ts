import * as z from 'zod';
import { inspectHtml } from '../engine/api/inspect.ts';
import { checked } from '../engine/api/operation.ts';
import { OpenProject } from './project.ts';
import type * as Surface from './surface.d.ts';

export { FocusError } from '../../shared/errors.ts';

const pageArgs = z.strictObject({ html: z.string(), url: z.string().optional(), servedAt: z.date().optional() });

export const openProject: typeof Surface.openProject = (file, options = {}) => new OpenProject(file, options);

export const readPage: typeof Surface.readPage = (html, url, options) => {
  const { servedAt = new Date() } = checked(pageArgs, { html, url, ...options });
  return inspectHtml(html, { url, servedAt: servedAt.getTime() });
};
