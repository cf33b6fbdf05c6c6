import { xml } from '../../../../shared/markup.ts';
import type { FieldType } from '../../../../shared/post-fields.ts';
import { VERSION } from '../../../../shared/version.ts';
import { cellOf } from '../export/tables.ts';
import { MEMBER_COLUMNS, type MemberRow, TIE_COLUMNS, type TieRow } from './member-tables.ts';

/** These are a node's or an edge's own, and no attribute of it. */
const OWN = ['id', 'name', 'source', 'target', 'weight', 'sourceName', 'targetName'];
const TYPES: Partial<Record<FieldType, string>> = { integer: 'integer', boolean: 'boolean' };

const attributesOf = (columns: Record<string, FieldType>): [string, FieldType][] =>
  Object.entries(columns).filter(([name]) => !OWN.includes(name));

const declared = (kind: string, attributes: [string, FieldType][]): string =>
  `<attributes class="${kind}">${attributes.map(([name, type]) => `<attribute id="${name}" title="${name}" type="${TYPES[type] ?? 'string'}"/>`).join('')}</attributes>\n`;

function values(row: object, attributes: [string, FieldType][]): string {
  const known = attributes.filter(([name]) => cellOf(row, name) !== null);
  return `<attvalues>${known.map(([name]) => `<attvalue for="${name}" value="${xml(cellOf(row, name))}"/>`).join('')}</attvalues>`;
}

/** A directed graph in GEXF 1.2, which Gephi and NetworkX both read. */
export function* gexfChunks(members: MemberRow[], ties: Iterable<TieRow>): Generator<string> {
  const [ofNodes, ofEdges] = [attributesOf(MEMBER_COLUMNS), attributesOf(TIE_COLUMNS)];
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n';
  yield `<meta><creator>Focus Studio ${VERSION}</creator></meta>\n<graph mode="static" defaultedgetype="directed">\n`;
  yield `${declared('node', ofNodes)}${declared('edge', ofEdges)}<nodes>\n`;
  for (const row of members) yield `<node id="${row.id}" label="${xml(row.name)}">${values(row, ofNodes)}</node>\n`;
  yield '</nodes>\n<edges>\n';
  let id = 0;
  for (const row of ties)
    yield `<edge id="${id++}" source="${row.source}" target="${row.target}" weight="${row.weight}">${values(row, ofEdges)}</edge>\n`;
  yield '</edges>\n</graph>\n</gexf>\n';
}
