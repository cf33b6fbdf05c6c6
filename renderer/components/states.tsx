import './display.css';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

export interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <span className="empty-icon">
        <Icon />
      </span>
      <p className="empty-title">{title}</p>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="empty-actions row">{actions}</div>}
    </div>
  );
}

export interface ErrorStateProps {
  title?: string;
  problem: string;
  onRetry?: (() => unknown) | undefined;
  actions?: ReactNode;
}

export function ErrorState({ title = 'That did not work', problem, onRetry, actions }: ErrorStateProps): ReactNode {
  const buttons = (
    <>
      {onRetry && <Button onPress={onRetry}>Try again</Button>}
      {actions}
    </>
  );
  return (
    <div className="error-state" role="alert" data-hue="red">
      <EmptyState icon={CircleAlert} title={title} actions={buttons}>
        {problem}
      </EmptyState>
    </div>
  );
}

export const Spinner = ({ label }: { label?: string }): ReactNode => (
  <LoaderCircle className="spinning" role={label ? 'img' : undefined} aria-label={label} />
);

/** Fills its place, and shows only if the wait is long enough to notice. */
export const Loading = (): ReactNode => (
  <div className="loading muted">
    <Spinner label="Loading" />
  </div>
);

const TONES = {
  info: { hue: 'blue', Icon: Info },
  success: { hue: 'green', Icon: CircleCheck },
  warning: { hue: 'orange', Icon: TriangleAlert },
  problem: { hue: 'red', Icon: CircleAlert },
};

export function ToneIcon({ tone }: { tone: keyof typeof TONES }): ReactNode {
  const { hue, Icon } = TONES[tone];
  return <Icon data-hue={hue} />;
}

export interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: string;
  children?: ReactNode;
  actions?: ReactNode;
}

/** A message in the flow of a screen, with the next step beside it. */
export function Notice({ tone = 'info', title, children, actions }: NoticeProps): ReactNode {
  return (
    <div className="notice" data-hue={TONES[tone].hue} role={tone === 'problem' ? 'alert' : 'status'}>
      <ToneIcon tone={tone} />
      <div className="grow">
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {actions && <div className="notice-actions row">{actions}</div>}
    </div>
  );
}
