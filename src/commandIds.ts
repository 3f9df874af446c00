export const COMMANDS = {
  showLoopEvents: 'thrashWatch.showLoopEvents',
  showLoopTimeline: 'thrashWatch.showLoopTimeline',
  copyLoopBrief: 'thrashWatch.copyLoopBrief',
  connectAgent: 'thrashWatch.connectAgent',
  showLog: 'thrashWatch.showLog',
  reset: 'thrashWatch.reset',
  toggleEnabled: 'thrashWatch.toggleEnabled',
  /** For the tooltip's link; not in the Command Palette. */
  warnOnLikelyLoops: 'thrashWatch.warnOnLikelyLoops',
} as const;
