import type { PatternPart } from '../../../../shared/recipe.ts';
import { characterOf, type PatternToken, tokenize } from './pattern-tokens.ts';

type Role = PatternPart['role'];

const SLOT_MEANINGS: Record<string, string> = {
  id: '{id} tells one from another',
  page: '{page} says which page',
  omit: '{cut} is left out when fetching',
};

const slotOf = (token: PatternToken): Role | null =>
  (/^\(\?P?<(id|page|omit)\d?>/.exec(token.text)?.[1] as Role | undefined) ?? null;

const opensGroup = (token: PatternToken): boolean => token.kind === 'open' || /^\(.*[:>]$/.test(token.atom);

/** Each token with the slot that it lies in, or else its own role. */
function withRoles(pattern: string): { token: PatternToken; role: Role }[] {
  const open: (Role | null)[] = [];
  return tokenize(pattern).map((token) => {
    if (opensGroup(token)) open.push(slotOf(token));
    const slot = open.find(Boolean);
    if (token.kind === 'close') open.pop();
    const varies = token.kind === 'class' || (token.kind === 'other' && !token.atom.startsWith('('));
    return { token, role: slot ?? (token.kind === 'literal' ? 'literal' : varies ? 'any' : 'syntax') };
  });
}

/** A pattern in stretches to colour. Joined, they are the pattern again, valid or not. */
export function patternParts(pattern: string): PatternPart[] {
  const parts: PatternPart[] = [];
  for (const { token, role } of withRoles(pattern)) {
    const last = parts.at(-1);
    if (last?.role === role) last.text += token.text;
    else parts.push({ text: token.text, role });
  }
  return parts;
}

function sketchOf({ token, role }: { token: PatternToken; role: Role }): string {
  if (role === 'literal') return characterOf(token);
  if (role === 'any') return token.atom === '\\d' ? '{number}' : '{text}';
  if (role === 'syntax') return token.kind === 'or' ? ' or ' : '';
  return role === 'omit' ? '{cut}' : `{${role}}`;
}

/** A pattern as the address that it stands for, such as `/threads/{text}.{id}/page-{page}`. */
export function sketchPattern(pattern: string): string {
  const plain = pattern.replace(/\(\?<id\d>(\p{L}+)\)/gu, '$1');
  const sketch = withRoles(plain)
    .map(sketchOf)
    .join('')
    .replace(/(\{\w+\})\1+/g, '$1');
  return `${pattern.startsWith('^') ? '' : '…'}${sketch}${pattern.endsWith('$') ? '' : '…'}`;
}

/** A pattern in a sentence, for those who do not read regular expressions. */
export function describePattern(pattern: string): string {
  const roles = new Set<string>(patternParts(pattern).map((part) => part.role));
  const meanings = Object.entries(SLOT_MEANINGS).flatMap(([slot, meaning]) => (roles.has(slot) ? meaning : []));
  const where = meanings.length > 0 ? `, where ${new Intl.ListFormat('en').format(meanings)}` : '';
  return `Addresses like ${sketchPattern(pattern)}${where}.`;
}
