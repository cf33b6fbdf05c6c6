import type { Adopted, Trained } from '../../../shared/labels.ts';
import type { Project } from './project.ts';

interface ModelRow {
  model: string;
  with_built_in: number;
  examples: string;
  adopted_at: string;
}

/** As it was stored, perhaps under older features. To classify pages, ask `modelInUse`. */
export function adoptedModel(project: Project): Adopted | null {
  const row = project.sql<ModelRow>('SELECT model, with_built_in, examples, adopted_at FROM adopted_model').get();
  if (!row) return null;
  return {
    model: JSON.parse(row.model),
    withBuiltIn: row.with_built_in === 1,
    examples: JSON.parse(row.examples),
    adoptedAt: row.adopted_at,
  };
}

export function adoptModel(project: Project, trained: Trained, adoptedAt: string = new Date().toISOString()): void {
  const { model, withBuiltIn, examples } = trained;
  project.transaction(() =>
    project
      .sql(
        'INSERT OR REPLACE INTO adopted_model (id, model, with_built_in, examples, adopted_at) VALUES (1, ?, ?, ?, ?)',
      )
      .run(JSON.stringify(model), Number(withBuiltIn), JSON.stringify(examples), adoptedAt),
  );
}

/** Goes back to the built-in model. */
export function dropAdoptedModel(project: Project): void {
  project.transaction(() => project.sql('DELETE FROM adopted_model').run());
}
