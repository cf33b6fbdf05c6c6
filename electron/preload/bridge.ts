import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../../shared/ipc/contract.ts';
import { CALL_WIRE, DROP_WIRE, EVENTS_WIRE } from '../../shared/ipc/wires.ts';

const bridge: Bridge = {
  call: (channel, args) => ipcRenderer.invoke(CALL_WIRE, channel, args),
  // Only a file that came from the system has a path, so the window cannot make one up.
  admitDropped: (files) =>
    ipcRenderer.invoke(DROP_WIRE, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  onEvents(listener) {
    ipcRenderer.on(EVENTS_WIRE, (_event, events) => listener(events));
  },
};

contextBridge.exposeInMainWorld('studio', bridge);
