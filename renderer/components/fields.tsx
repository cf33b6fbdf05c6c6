import './fields.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import {
  NumberField as AriaNumberField,
  type NumberFieldProps as AriaNumberFieldProps,
  TextField as AriaTextField,
  type TextFieldProps as AriaTextFieldProps,
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
} from 'react-aria-components';

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  isLabelHidden?: boolean;
  hint?: ReactNode;
  problem?: string | null | undefined;
  placeholder?: string;
  className?: string;
}

/** The label, hint and problem around a control, inside a React Aria field. */
export function FieldFrame({
  label,
  isLabelHidden,
  hint,
  problem,
  children,
}: FieldProps & { children: ReactNode }): ReactNode {
  return (
    <>
      {!isLabelHidden && <Label className="field-label">{label}</Label>}
      {children}
      {hint && !problem && (
        <Text slot="description" className="small muted">
          {hint}
        </Text>
      )}
      <FieldError className="field-problem">{problem}</FieldError>
    </>
  );
}

/** What the React Aria field itself takes from ours. */
export const fieldRootProps = ({ label, isLabelHidden, problem, className = '' }: FieldProps) =>
  ({
    className: `field ${className}`,
    'aria-label': isLabelHidden ? label : undefined,
    isInvalid: Boolean(problem),
    validationBehavior: 'aria',
  }) as const;

export interface TextFieldProps extends FieldProps, Omit<AriaTextFieldProps, 'className' | 'children'> {
  icon?: LucideIcon;
  isMono?: boolean;
  /** Makes it a text area. */
  rows?: number;
  inputRef?: Ref<HTMLInputElement>;
  onEnter?(): void;
}

export function TextField({ icon: Icon, isMono, rows, inputRef, onEnter, ...props }: TextFieldProps): ReactNode {
  const control = { className: `input ${isMono ? 'mono' : ''}`, placeholder: props.placeholder };
  return (
    <AriaTextField {...props} {...fieldRootProps(props)}>
      <FieldFrame {...props}>
        <div className="input-box">
          {Icon && <Icon />}
          {rows ? (
            <TextArea {...control} rows={rows} />
          ) : (
            <Input
              {...control}
              ref={inputRef}
              onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && onEnter?.()}
            />
          )}
        </div>
      </FieldFrame>
    </AriaTextField>
  );
}

export interface NumberFieldProps
  extends FieldProps,
    Omit<AriaNumberFieldProps, 'className' | 'children' | 'value' | 'onChange'> {
  /** Null is an empty field. */
  value: number | null;
  onChange(value: number | null): void;
}

export function NumberField({ value, onChange, ...props }: NumberFieldProps): ReactNode {
  return (
    <AriaNumberField
      {...props}
      {...fieldRootProps(props)}
      isWheelDisabled
      value={value ?? Number.NaN}
      onChange={(next) => onChange(Number.isNaN(next) ? null : next)}
    >
      <FieldFrame {...props}>
        <Input className="input numeric" placeholder={props.placeholder} />
      </FieldFrame>
    </AriaNumberField>
  );
}
