export { explainDamage } from '../store/file-errors.ts';
export { type OpenMode, openProject, type Project, withProject } from '../store/project.ts';
export { withScratchFile } from '../store/scratch-project.ts';
