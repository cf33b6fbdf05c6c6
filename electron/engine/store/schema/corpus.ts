export const CORPUS_TABLES = '';
