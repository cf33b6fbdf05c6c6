import type { Project } from './project.ts';

export function loadVector(project: Project, postId: number, encoder: string): Int8Array | undefined {
  const bytes = project
    .sql<Buffer>('SELECT vector FROM post_vectors WHERE post_id = ? AND encoder = ?')
    .pluck()
    .get(postId, encoder);
  return bytes && Int8Array.from(bytes);
}

/** Saves nothing if the post has changed or gone while it was being encoded. */
export function saveVector(
  project: Project,
  post: { id: number; text: string },
  encoder: string,
  vector: Int8Array,
): void {
  project
    .sql('REPLACE INTO post_vectors SELECT id, ?, ? FROM thread_posts WHERE id = ? AND text = ?')
    .run(encoder, Buffer.from(vector), post.id, post.text);
}
