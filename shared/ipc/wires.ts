/** Electron's own channel names. Apart from the contract, so that the preload scripts stay tiny. */
export const CALL_WIRE = 'focus:call';
export const DROP_WIRE = 'focus:drop';
export const EVENTS_WIRE = 'focus:events';
export const OVERLAY_WIRE = 'focus:overlay';
export const PICKED_WIRE = 'focus:picked';
export const KEY_WIRE = 'focus:key';
export const LINKS_WIRE = 'focus:links';
export const PASSWORD_WIRE = 'focus:password';
