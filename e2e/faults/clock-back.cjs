// Preloaded into the program: its clock is two days behind.
const BACK_MS = 2 * 86_400_000;
const now = Date.now.bind(Date);

Date.now = () => now() - BACK_MS;
globalThis.Date = new Proxy(Date, {
  construct: (Real, args) => new Real(...(args.length > 0 ? args : [Date.now()])),
});
