import type { PageModel } from '../../shared/model.ts';

/** The page model in use in a project, for a command's `--project`. Undefined stands for the built-in one. */
export async function modelOfProject(file: string | undefined): Promise<PageModel | undefined> {
  if (file === undefined) return undefined;
  const { withProject } = await import('../engine/store/project.ts');
  const { modelInUse } = await import('../engine/classifier/labels/model-in-use.ts');
  return withProject(file, 'read', modelInUse);
}
