export { onFileWarning } from '../store/file-warnings.ts';
