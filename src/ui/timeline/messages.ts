/** What the page asks of the extension. The extension only ever sends it HTML to show. */
export type Request =
  { action: 'ready' | 'copyBrief' } | { action: 'open'; line: number } | { action: 'switchTo'; key: string };
