export const LABEL_TABLES = '';
