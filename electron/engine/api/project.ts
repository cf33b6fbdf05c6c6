export { type OpenMode, openProject, type Project, withProject } from '../store/project.ts';
