const ZERO_WIDTH_SPACE = '\u200b';

/** Line breaks and other controls could forge a line, and direction marks could disguise a name. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Notifications turn `[x](command:…)` into a link; the status bar and QuickPick turn `$(x)` into an icon. */
export function inert(text: string): string {
  return oneLine(text).replace(/([$\]])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
}

/** Markdown also makes links of bare addresses, so all punctuation is escaped. */
export function markdown(text: string): string {
  return inert(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function html(text: string): string {
  return oneLine(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
