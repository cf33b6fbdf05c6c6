import * as z from 'zod';
import type { Erasure } from '../../../shared/erasure.ts';
import { FocusError, UsageError } from '../../../shared/errors.ts';
import { hasRules } from '../../../shared/forum.ts';
import { type ErasurePlan, eraseAsPlanned, planErasure } from '../forum/manage/erase-member.ts';
import type { Project } from '../store/project.ts';
import { chooseForums } from './choose.ts';
import { finishErasing } from './forums.ts';
import { checked } from './operation.ts';

const eraseSchema = z.strictObject({
  name: z.string().trim().min(1, 'It must not be empty.'),
  /** Its name, number or address. Needed where several forums have a member of that name. */
  forum: z.string().or(z.int()).optional(),
  /** Takes the name out of running text even where it may be an ordinary word. */
  everywhere: z.boolean().optional(),
});
export type EraseArgs = z.input<typeof eraseSchema>;

function planFor(project: Project, args: EraseArgs): ErasurePlan {
  const { name, forum, everywhere } = checked(eraseSchema, args);
  const forums = chooseForums(project, forum?.toString()).filter(hasRules);
  const [plan, ...more] = forums.flatMap((each) => planErasure(project, each, name, everywhere) ?? []);
  if (!plan) throw new FocusError(`No post is signed "${name}" or quotes that name, so nothing was erased.`);
  if (more.length === 0) return plan;
  const listed = [plan, ...more].map(({ forum }) => `${forum.id} (${forum.name})`).join(', ');
  throw new UsageError(`"${name}" may be another person in each of these forums, so name one of them: ${listed}.`);
}

/** What `eraseMember` would remove. It writes nothing. */
export const previewErasure = (project: Project, args: EraseArgs): Erasure => planFor(project, args).summary;

/** Returns only once the member's text has left the file. Later crawls keep them out. */
export function eraseMember(project: Project, args: EraseArgs): Erasure {
  finishErasing(project, 'What was erased earlier');
  const plan = planFor(project, args);
  eraseAsPlanned(project, plan);
  finishErasing(project, 'The member');
  return plan.summary;
}
