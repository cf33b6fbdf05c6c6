export { type OpenMode, openProject, type Project, withProject } from '../store/project.ts';
export { withScratchFile } from '../store/scratch-project.ts';
