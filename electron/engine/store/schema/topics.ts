export const TOPIC_TABLES = '';
