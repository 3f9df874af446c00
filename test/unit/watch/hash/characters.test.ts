import assert from 'node:assert/strict';
import { toVersion } from '../../../../src/watch/hash/version';
import { range, source, startRun } from '../../../support/core';

const linesOf = (text) => toVersion(Buffer.from(text), 1).lines;

const wordsOf = (text) => [...linesOf(text).words];

describe('a word', () => {
  it('ends at punctuation and space outside ASCII, as at a comma', () => {
    for (const mark of '。、，；：！？（）「」『』《》【】・،؛؟«»‹›“”„‘’¿¡…—–।։።·\u00a0\u202f\u3000')
      for (const word of ['Go', 'été', 'язык', 'لغة', '言語'])
        assert.deepEqual(wordsOf(`${word}${mark}${word}${mark}`), wordsOf(`${word},${word}`), word + mark);
  });

  it('is whole in an alphabet, and one character where no space parts words', () => {
    for (const [text, count] of Object.entries({ déjà: 1, Việt: 1, язык: 1, 和Go和: 3, 言語: 2, وRust: 2, '🙂🙂a': 3 }))
      assert.equal(wordsOf(text).length - 1, count, text);
  });

  it('is told from another in an encoding that is not UTF-8', () =>
    assert.notDeepEqual(wordsOf(Buffer.from('café', 'latin1')), wordsOf(Buffer.from('cafè', 'latin1'))));

  it('leaves the punctuation to the hash of its line', () =>
    assert.notEqual(linesOf('好。').text[0], linesOf('好、').text[0]));
});

describe('a sentence with a list', () => {
  const LATIN = ['Python', 'Go', 'Rust', 'Java', 'Ruby', 'Swift', 'Perl', 'Lua', 'Zig', 'Dart'];
  const HAN = ['苹果', '香蕉', '橙子', '葡萄', '西瓜', '草莓', '柠檬', '樱桃', '菠萝', '荔枝'];
  const loopsIn = (sentences) => {
    const run = startRun();
    run.write('README.md', ...sentences.map((sentence) => source({ 40: sentence })));
    return run.looping().length;
  };

  for (const [name, items, comma, and, stop] of [
    ['Chinese', LATIN, '、', ' 和 ', '。'],
    ['Chinese without spaces', LATIN, '、', '和', '。'],
    ['Chinese alone', HAN, '、', '和', '。'],
    ['Japanese', LATIN, '・', 'と', 'です。'],
    ['Arabic', LATIN, '، ', ' و', '؟'],
    ['Hindi', LATIN, ', ', ' और ', '।'],
    ['French', LATIN, '\u202f», «\u202f', '\u202f» et «\u202f', '\u202f»…'],
  ]) {
    const sentence = (list) => `${list.slice(0, -1).join(comma)}${and}${list.at(-1)}${stop}`;
    it(`is calm while it grows in ${name}, and a loop when its last item is guessed at`, () => {
      assert.equal(loopsIn(range(9).map((i) => sentence(items.slice(0, i + 2)))), 0);
      assert.equal(loopsIn(items.slice(1).map((item) => sentence([items[0], item]))), 1);
    });
  }
});
