import './fields.css';
import { Check, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button as AriaButton,
  Checkbox as AriaCheckbox,
  Select as AriaSelect,
  Switch as AriaSwitch,
  ListBox,
  ListBoxItem,
  SelectValue,
  ToggleButton,
  ToggleButtonGroup,
} from 'react-aria-components';
import { FieldFrame, type FieldProps, fieldRootProps } from './fields.tsx';
import { Popover } from './floating.tsx';

export interface Choice<Value> {
  options: readonly { value: Value; label: string }[];
  value: Value | null;
  onChange(value: Value): void;
  isDisabled?: boolean;
}

export function Select<Value extends string | number>(props: FieldProps & Choice<Value>): ReactNode {
  const { options, value, onChange, isDisabled, placeholder } = props;
  return (
    <AriaSelect
      {...fieldRootProps(props)}
      placeholder={placeholder}
      isDisabled={isDisabled}
      value={value}
      onChange={(key) => onChange(key as Value)}
    >
      <FieldFrame {...props}>
        <AriaButton className="input select">
          <SelectValue className="grow truncate">
            {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
          </SelectValue>
          <ChevronsUpDown />
        </AriaButton>
      </FieldFrame>
      <Popover>
        <ListBox className="options">
          {options.map((option) => (
            <ListBoxItem key={option.value} id={option.value} textValue={option.label} className="option">
              <span className="grow truncate">{option.label}</span>
              {option.value === value && <Check />}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}

/** A few choices side by side. */
export function Segmented<Value extends string | number>(props: Choice<Value> & { label: string }): ReactNode {
  const { label, options, value, onChange, isDisabled } = props;
  return (
    <ToggleButtonGroup
      className="segmented"
      aria-label={label}
      disallowEmptySelection
      isDisabled={isDisabled}
      selectedKeys={value === null ? [] : [value]}
      onSelectionChange={([key]) => onChange(key as Value)}
    >
      {options.map((option) => (
        <ToggleButton key={option.value} id={option.value} className="segment">
          {option.label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

export interface ToggleProps {
  children: ReactNode;
  hint?: ReactNode;
  isSelected: boolean;
  isDisabled?: boolean;
  onChange(isSelected: boolean): void;
}

const ToggleText = ({ children, hint }: Pick<ToggleProps, 'children' | 'hint'>): ReactNode => (
  <span className="grow">
    {children}
    {hint && <span className="toggle-hint small muted">{hint}</span>}
  </span>
);

export function Switch({ children, hint, ...props }: ToggleProps): ReactNode {
  return (
    <AriaSwitch {...props} className="toggle">
      <ToggleText hint={hint}>{children}</ToggleText>
      <span className="switch-track" />
    </AriaSwitch>
  );
}

export function Checkbox({ children, hint, ...props }: ToggleProps): ReactNode {
  return (
    <AriaCheckbox {...props} className="toggle">
      <span className="checkbox-box">{props.isSelected && <Check />}</span>
      <ToggleText hint={hint}>{children}</ToggleText>
    </AriaCheckbox>
  );
}
