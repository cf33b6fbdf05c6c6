import './display.css';
import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import type { Hue } from '../../shared/overlay.ts';

export const Badge = ({ hue = 'gray', children }: { hue?: Hue; children: ReactNode }): ReactNode => (
  <span className="badge" data-hue={hue}>
    {children}
  </span>
);

export const Kbd = ({ children }: { children: string }): ReactNode => <kbd className="kbd">{children}</kbd>;

export interface Stat {
  label: string;
  value: ReactNode;
  detail?: ReactNode;
}

export const StatTiles = ({ stats }: { stats: Stat[] }): ReactNode => (
  <dl className="stat-tiles">
    {stats.map(({ label, value, detail }) => (
      <div key={label} className="stat-tile">
        <dt className="small muted truncate">{label}</dt>
        <dd className="truncate">
          <span className="stat-value numeric">{value}</span>
          {detail && <span className="small muted"> {detail}</span>}
        </dd>
      </div>
    ))}
  </dl>
);

/** `share` runs from 0 to 1; null while the total is unknown. */
export const Progress = ({
  label,
  share,
  hue,
}: {
  label: string;
  share: number | null;
  hue?: Hue | undefined;
}): ReactNode => (
  <ProgressBar
    className="progress"
    data-hue={hue}
    aria-label={label}
    isIndeterminate={share === null}
    value={share ?? 0}
    maxValue={1}
  >
    {({ percentage }) => <div className="progress-fill" style={share === null ? {} : { width: `${percentage}%` }} />}
  </ProgressBar>
);

export interface CardProps {
  title: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export const Card = ({ title, actions, className = '', children }: CardProps): ReactNode => (
  <section className={`card stack ${className}`}>
    <div className="card-head row">
      <h2 className="grow truncate">{title}</h2>
      {actions}
    </div>
    {children}
  </section>
);

/** A whole screen of the side bar: its title bar, and below it a column that fills the window. */
export const Screen = ({ title, actions, children }: Omit<CardProps, 'className'>): ReactNode => (
  <>
    <div className="screen-bar row">
      <h1 className="grow truncate">{title}</h1>
      {actions}
    </div>
    {children}
  </>
);
