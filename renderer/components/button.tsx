import './button.css';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import { attempt } from './toast-store.ts';

export interface ButtonProps extends Omit<AriaButtonProps, 'children' | 'className' | 'onPress'> {
  children?: ReactNode;
  className?: string;
  icon?: LucideIcon;
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger' | 'link';
  size?: 'small' | 'medium' | 'large';
  /** If it returns a promise, the button is busy until that settles, and a failure becomes a toast. */
  onPress?: () => unknown;
}

export function Button(props: ButtonProps): ReactNode {
  const { children, className = '', icon: Icon, variant = 'secondary', size = 'medium', onPress, ...rest } = props;
  const [isWorking, setWorking] = useState(false);
  const isPending = isWorking || (props.isPending ?? false);
  const press = (): void => {
    if (isPending) return;
    const result = onPress?.();
    if (!(result instanceof Promise)) return;
    setWorking(true);
    void attempt(result).then(() => setWorking(false));
  };
  return (
    <AriaButton
      {...rest}
      className={`button ${className}`}
      data-variant={variant}
      data-size={size}
      // React Aria's own pending state leaves an announcement that points at the button after it has gone.
      isPending={false}
      aria-disabled={isPending || undefined}
      onPress={press}
    >
      {Icon && (isPending ? <LoaderCircle className="spinning" /> : <Icon />)}
      {children}
    </AriaButton>
  );
}

/** Its hint is the system's own tooltip, which the embedded browser cannot cover. */
export function IconButton({ label, ...props }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <span title={label} className="icon-button">
      <Button variant="ghost" {...props} aria-label={label} />
    </span>
  );
}
