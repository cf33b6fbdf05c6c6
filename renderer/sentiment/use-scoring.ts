import { useEffect } from 'react';
import { create } from 'zustand';
import type { Search } from '../../shared/search.ts';
import type { ScoringStatus } from '../../shared/sentiment.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useStudioEvent } from '../app/hooks.ts';
import { attempt } from '../components/toast-store.ts';

export const useScoringStatus = create<{ status?: ScoringStatus }>(() => ({}));

/** Has the model score these searches first. Gives a number that changes whenever scores may have. */
export function useScoring(searches: Search[]): number {
  const { data } = useAnswer('sentiment.status', {});
  useEffect(() => useScoringStatus.setState({ status: data }), [data]);
  useStudioEvent('sentiment.changed', (status) => useScoringStatus.setState({ status }));
  const wanted = JSON.stringify(searches);
  useEffect(() => {
    if (data) void attempt(call('sentiment.attend', { searches: JSON.parse(wanted) }));
  }, [wanted, data]);
  return useScoringStatus(({ status }) => status?.revision) ?? 0;
}
