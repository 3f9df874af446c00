/** What the page asks of the extension. The extension only ever sends it HTML to show. */
export type Request =
  /** Sent when the page has loaded, and whenever its width changes. */
  | { action: 'draw'; width: number }
  | { action: 'copyBrief' | 'showChanges' | 'dismiss' | 'connectAgent' }
  | { action: 'open'; line: number }
  | { action: 'switchTo'; key: string };
