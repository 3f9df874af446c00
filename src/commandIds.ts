export const COMMANDS = {
  showLoopEvents: 'thrashWatch.showLoopEvents',
  showLoopTimeline: 'thrashWatch.showLoopTimeline',
  copyLoopBrief: 'thrashWatch.copyLoopBrief',
  connectAgent: 'thrashWatch.connectAgent',
  showLog: 'thrashWatch.showLog',
  reset: 'thrashWatch.reset',
  toggleEnabled: 'thrashWatch.toggleEnabled',
  /** These two are for the tooltip's links, and not in the Command Palette. */
  notALoop: 'thrashWatch.notALoop',
  warnOnLikelyLoops: 'thrashWatch.warnOnLikelyLoops',
} as const;
