export { acceptHeld, ledgerOf, undoRun } from '../forum/manage/ledger.ts';
