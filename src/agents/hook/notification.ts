/** The sequence that makes this terminal raise a desktop notification. Nothing in the text can end it early. */
export function notification(text: string, { TERM = '', TERM_PROGRAM, VTE_VERSION }: NodeJS.ProcessEnv): string {
  const safe = text.replace(/[\p{Cc};]/gu, ' ');
  if (TERM_PROGRAM === 'vscode' || TERM.includes('kitty')) return `\x1b]99;;${safe}\x07`;
  return VTE_VERSION || /foot|rxvt/.test(TERM) ? `\x1b]777;notify;ThrashWatch;${safe}\x07` : `\x1b]9;${safe}\x07`;
}
