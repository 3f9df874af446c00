import assert from 'node:assert/strict';
import { inSteadyOrder, successorOf } from '../../../../src/ui/list/steadyOrder';

describe('an open list', () => {
  const rows = (section, ...ids) => ids.map((id) => ({ id, section, fileKey: id[0] }));

  it('keeps its rows where they are, and puts newcomers last', () => {
    const shown = [...rows('looping', 'a', 'b'), ...rows('earlier', 'c')];
    assert.deepEqual(inSteadyOrder(rows('looping', 'c', 'b', 'd', 'a'), shown), rows('looping', 'a', 'b', 'c', 'd'));
  });

  it('keeps the selection on its loop, or else on its file', () => {
    const now = rows('earlier', 'b2', 'a1', 'a2');
    assert.deepEqual(
      rows('looping', 'a2', 'b', 'c').map((selected) => successorOf(selected, now)?.id),
      ['a2', 'b2', undefined],
    );
  });
});
