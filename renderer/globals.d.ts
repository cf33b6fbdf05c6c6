declare module '*.css';

interface Window {
  studio: import('../shared/ipc/contract.ts').Bridge;
}
