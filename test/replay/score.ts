/** Scores runs, each a trace with its `alerts` and its number of `warnings`, as docs/detection.md defines it. */
export function score(runs) {
  const labelled = (label) => runs.filter((run) => run.label === label);
  const alerting = (label) => labelled(label).filter(({ alerts }) => alerts.length > 0);
  const delayOf = ({ alerts, loopFiles, onset }) =>
    alerts.find(({ write, path }) => write >= onset && loopFiles.includes(path))?.write - onset;
  const delays = labelled('loop')
    .map(delayOf)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const timed = runs.filter(({ activeMs }) => activeMs > 0);
  const total = (some, field) => some.reduce((sum, run) => sum + run[field], 0);
  const falselyWarned = timed.filter(({ label, warnings }) => warnings > 0 && (label ?? 'productive') === 'productive');
  return {
    hours: total(timed, 'activeMs') / 3_600_000,
    warnings: total(timed, 'warnings'),
    falseWarnings: total(falselyWarned, 'warnings'),
    caught: [delays.length, labelled('loop').length],
    falseAlarms: [alerting('productive').length, labelled('productive').length],
    unclear: [alerting('unclear').length, labelled('unclear').length],
    medianDelay: (delays[(delays.length - 1) >> 1] + delays[delays.length >> 1]) / 2,
    missed: labelled('loop').filter((run) => Number.isNaN(delayOf(run))),
    falselyAlarmed: alerting('productive'),
  };
}

export function report(scores) {
  const share = ([part, whole]) => `${part}/${whole}${whole ? ` (${((100 * part) / whole).toFixed(1)}%)` : ''}`;
  const { hours, warnings, falseWarnings } = scores;
  const rates = [
    `warnings per active hour: ${(warnings / hours).toFixed(2)} (${warnings} in ${hours.toFixed(1)} hours)`,
    `false warnings per 100 hours: ${((100 * falseWarnings) / hours).toFixed(1)} (${falseWarnings} in all)`,
  ];
  return [
    `loops caught: ${share(scores.caught)}`,
    `false alarms: ${share(scores.falseAlarms)}`,
    `median delay: ${Number.isNaN(scores.medianDelay) ? 'none' : `${scores.medianDelay} writes`}`,
    `unclear runs that alert: ${share(scores.unclear)}`,
    ...(hours > 0 ? rates : []),
    ...scores.missed.map(({ id, kind }) => `missed: ${id}${kind ? ` (${kind})` : ''}`),
    ...scores.falselyAlarmed.map(({ id, alerts }) => `false alarm: ${id} at write ${alerts[0].write}`),
  ];
}
