import { type ReactNode, useState } from 'react';
import type { UrlVerdict } from '../../shared/forum.ts';
import type { Hue } from '../../shared/overlay.ts';
import { shortUrl } from '../app/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { showForum } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Badge } from '../components/display.tsx';
import { TextField } from '../components/fields.tsx';

const OUTCOMES: Record<UrlVerdict['outcome'], [string, Hue]> = {
  fetched: ['Fetched', 'green'],
  waiting: ['In the queue', 'blue'],
  failed: ['Failed', 'red'],
  skipped: ['Skipped', 'orange'],
  'not-found': ['Not met yet', 'gray'],
};

export function WhyDialog({ forumId, url, onClose }: { forumId: number; url: string; onClose(): void }): ReactNode {
  const [address, setAddress] = useState(url);
  const { data: verdict, problem } = useAnswer('crawl.why', address.trim() ? { forumId, address } : null);
  const foundOn = verdict?.foundOn;
  const actions = (
    <>
      {verdict && (
        <Button onPress={() => showForum(forumId, 'rules', foundOn ?? verdict.url)}>Change the rules…</Button>
      )}
      <Button variant="primary" onPress={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Why was it fetched, or not?" isWide onClose={onClose} actions={actions}>
      <TextField
        label="URL"
        isLabelHidden
        placeholder="Paste any address of this forum"
        autoFocus={!url}
        value={address}
        onChange={setAddress}
        problem={problem}
      />
      <div className="crawl-verdict stack breakable" role="status" aria-label="Verdict">
        {verdict && (
          <>
            <Badge hue={OUTCOMES[verdict.outcome][1]}>{OUTCOMES[verdict.outcome][0]}</Badge>
            {verdict.reasons.map((reason) => (
              <p key={reason}>{reason}</p>
            ))}
            {foundOn && (
              <p className="row muted">
                <span>Linked from</span>
                <Button variant="link" className="grow crawl-source" onPress={() => setAddress(foundOn)}>
                  <span className="truncate">{shortUrl(foundOn)}</span>
                </Button>
              </p>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
