/** Starts each line that a suite prints, to tell it from the editor's own chatter. It takes no room on screen. */
export const MARK = '\u200b';
