import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { ErrorState } from '../components/states.tsx';

/** Keeps a fault in one screen from blanking the whole window. */
export class CrashBoundary extends Component<{ children: ReactNode }, { problem: string | null }> {
  override state = { problem: null };

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    if (problem === null) return this.props.children;
    return <ErrorState title="This screen failed" problem={problem} onRetry={() => this.setState({ problem: null })} />;
  }
}
