/** Scores runs, each a labelled trace with its `alerts`, as the corpus's README defines it. */
export function score(runs) {
  const labelled = (label) => runs.filter((run) => run.label === label);
  const alerting = (label) => labelled(label).filter(({ alerts }) => alerts.length > 0);
  const delayOf = ({ alerts, loopFiles, onset }) =>
    alerts.find(({ write, path }) => write >= onset && loopFiles.includes(path))?.write - onset;
  const delays = labelled('loop')
    .map(delayOf)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return {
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
  return [
    `loops caught: ${share(scores.caught)}`,
    `false alarms: ${share(scores.falseAlarms)}`,
    `median delay: ${Number.isNaN(scores.medianDelay) ? 'none' : `${scores.medianDelay} writes`}`,
    `unclear runs that alert: ${share(scores.unclear)}`,
    ...scores.missed.map(({ id, kind }) => `missed: ${id}${kind ? ` (${kind})` : ''}`),
    ...scores.falselyAlarmed.map(({ id, alerts }) => `false alarm: ${id} at write ${alerts[0].write}`),
  ];
}
