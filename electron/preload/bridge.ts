import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../../shared/ipc/contract.ts';
import { CALL_WIRE, EVENTS_WIRE } from '../../shared/ipc/wires.ts';

const bridge: Bridge = {
  call: (channel, args) => ipcRenderer.invoke(CALL_WIRE, channel, args),
  onEvents(listener) {
    ipcRenderer.on(EVENTS_WIRE, (_event, events) => listener(events));
  },
};

contextBridge.exposeInMainWorld('studio', bridge);
