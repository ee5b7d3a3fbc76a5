// The picture and the text: playing, the view, picking, highlighting, completion and mistakes.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {eventually} from './harness.js';
import {editorTest} from './suite.js';

// Seen straight on, four metres wide: the ball is in the middle, and the crate a quarter to its right.
const STAGE = `size 320 180
duration 2
camera { position 0 1 6; target 0 1 0; ortho 4 }   # straight on
joint ball {
  translate 0 1 0   # above the floor
  sphere 0.3 { color red }
}
joint crate {
  translate 1 (1 + 0.1 * t) 0
  box 0.5 0.5 0.5
}
`;

/** Whether the frame on show has the pixels of a PNG file. */
function shows(page, file) {
  return page.evaluate(async (bytes) => {
    const pixels = (image) => {
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data.join();
    };
    const rendered = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    return pixels(document.getElementById('frame')) === pixels(rendered);
  }, [...fs.readFileSync(file)]);
}

editorTest('it plays, steps and scrubs through the program\'s own frames', STAGE, async (tab, session, page) => {
  await tab.settled();
  await page.keyboard.press('Space');
  await tab.says('#frame-number', /frame [1-9]/);
  await page.keyboard.press('Space');
  await page.getByRole('button', {name: 'Play'}).waitFor();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await tab.says('#frame-number', /frame 58/);
  await page.mouse.click(...await tab.pointOf('#scrubber'));
  await tab.says('#frame-number', /frame (29|30)/);
  await page.getByLabel('Frame', {exact: true}).fill('12');
  await tab.settled();
  for (const [frame, isShown] of [['12', true], ['30', false]]) {
    session.run('scene.txt', '--frame', frame, '-o', 'still.png');
    assert.equal(await shows(page, path.join(session.folder, 'still.png')), isShown);
  }
});

editorTest('orbit, pan and zoom change no text until the view is kept', STAGE, async (tab, session, page) => {
  const pictures = [await tab.picture()];
  const [x, y] = await tab.pointOf('#picture', 0.2, 0.3);
  await tab.drag([[x, y], [x - 60, y + 30]]);
  pictures.push(await tab.picture());
  await tab.drag([[x, y], [x + 40, y]], {button: 'right'});
  pictures.push(await tab.picture());
  await page.mouse.wheel(0, 200);
  await eventually(async () => assert.ok(!pictures.includes(await tab.picture())));
  assert.equal(new Set(pictures).size, 3);
  assert.equal(await tab.text(), STAGE);

  await tab.press('Keep as camera');
  await tab.hasText(/ortho 5/);
  const kept = /camera \{ position (\S+) (\S+) \S+; target (\S+) \S+ \S+; ortho 5\.\d+ \} {3}# straight on\n/;
  const [, eyeX, eyeY, targetX] = (await tab.save()).match(kept).map(Number);
  assert.ok(eyeX > 2 && eyeY > 2 && targetX < -0.1, session.onDisk());
  await page.keyboard.press('Control+z');
  await tab.hasText(STAGE);
  assert.equal(await tab.picture(), pictures[0]);
});

editorTest('a click selects a joint, and its handles make small edits', STAGE, async (tab, session, page) => {
  await tab.clickPicture(0.48, 0.54);
  await tab.says('#selection-place', /scene\.ball at 0\.00, 1\.00, 0\.00 · line 4/);
  await tab.says('.CodeMirror-activeline', /joint ball/);
  const metre = (await page.locator('#picture').boundingBox()).width / 4;
  await tab.dragBy('.handle.axis-x .tip', -metre, 20);
  await tab.hasText(/ {2}translate -(1|0\.99\d*|1\.00\d) 1 0 {3}# above the floor\n/);
  await tab.press('Undo');
  await tab.hasText(STAGE);

  await page.keyboard.press('e');
  const [x, y] = await tab.pointOf('#picture');
  await tab.drag([[x + 44, y - 44], [x, y - 62], [x - 44, y - 44]]);
  await tab.clickPicture(0.48, 0.54);
  await tab.says('#inspector-title', /sphere/);
  await tab.press('Size');
  await tab.dragBy('.handle.axis-x .tip', 0, -62);
  assert.equal(await tab.save(), STAGE.replace('floor\n', 'floor\n  rotate_z 90\n')
    .replace('sphere 0.3', 'sphere 0.6'));
});

editorTest('a drag leaves an expression alone, and says why', STAGE, async (tab) => {
  await tab.clickPicture(0.73, 0.53);
  await tab.says('#inspector-title', /joint crate/);
  await tab.dragBy('.handle.axis-y .tip', 0, -40);
  await tab.says('#remark', /\(1 \+ 0\.1 \* t\) is an expression.*line 9/);
  assert.equal(await tab.text(), STAGE);
  await tab.enter('Move x', '0,5');
  assert.equal(await tab.save(), STAGE.replace('translate 1 (', 'translate 0.5 ('));
});

editorTest('typing is highlighted and completed, and a mistake keeps the last picture', STAGE, async (tab, _, page) => {
  await tab.says('.style-comment', /^# straight on\n# above the floor$/);
  await tab.says('.style-shape', /^sphere\nbox$/);
  const good = await tab.picture();
  await tab.typeAtEnd('spid');
  await tab.says('.CodeMirror-hint-active', /spider/);
  await tab.says('#problems', /Line 12\s+unknown word or creature 'spid'/);
  await tab.says('.marked-error', /^spid$/, ''); // the selection's mark may split it
  assert.equal(await tab.picture(), good);
  await page.keyboard.press('Enter');
  await page.keyboard.type(' { ride');
  await tab.says('.CodeMirror-hints', /ride_height/);
  await tab.settled();
  await page.keyboard.press('Tab');
  await page.keyboard.type(' 0.5 }');
  assert.equal(await tab.save(), `${STAGE}spider { ride_height 0.5 }`);
  await tab.says('#problems', /^$/);
  assert.notEqual(await tab.picture(), good);
});

editorTest('a mistake that only a later frame meets brings the last good scene back', STAGE, async (tab, _, page) => {
  const first = await tab.picture();
  await tab.typeAtEnd('');
  await page.keyboard.insertText('sphere 0.5 { translate -1 sqrt(1 - t) 0 }');
  await tab.says('#problems', /not finite at t = 1/);
  await tab.says('#picture-status', /last good picture/);
  assert.equal(await tab.picture(), first);
  await page.keyboard.press('Control+z');
  await page.keyboard.insertText('sphere 0.5 { translate -1 sqrt(2 - t) 0 }');
  await tab.says('#problems', /^$/);
  assert.notEqual(await tab.picture(), first);
});

editorTest('a slow or a huge scene stops nothing, and the next edit cancels it', STAGE, async (tab, session, page) => {
  const first = await tab.picture();
  const workers = () => fs.readFileSync(`/proc/${session.server.pid}/task/${session.server.pid}/children`, 'utf8')
    .trim().split(' ').length;
  await tab.typeAtEnd('');
  await page.keyboard.insertText('timestep 0.00000003; repeat i 200 { spider { at i 0 } }');
  await tab.says('#picture-status', /Working/);
  await page.keyboard.press('Control+s');
  await tab.says('#save-status', /^Saved/);
  await page.keyboard.press('Control+z');
  assert.equal(await tab.picture(), first);
  await eventually(() => assert.equal(workers(), 2));
  await page.keyboard.insertText('repeat i 99999999 { sphere 1 }');
  await tab.says('#problems', /limit|million/);
  assert.equal(await tab.picture(), first);
});

const MARKUP = '<img src=x onerror=document.title=1>';
const NAMED = `joint "${MARKUP}" { sphere 1 }\nparam a "${MARKUP}"\n`;

editorTest('the scene\'s text stays text', NAMED, async (tab, _, page) => {
  await tab.clickPicture(0.5, 0.45);
  await tab.says('#selection-place', /<img src=x/);
  await tab.says('#parts', /<img src=x/);
  await tab.typeAtEnd('');
  await page.keyboard.insertText(`include "${MARKUP}"`);
  await tab.says('#problems', /<img src=x/);
  assert.equal(await page.locator('main img').count(), 0);
});

editorTest('every control has a name, and the theme is remembered', undefined, async (tab, _, page) => {
  await tab.press('Start from nothing');
  for (const panel of ['Creature', 'Curves', 'Pointer', 'Params', 'Download']) {
    await tab.press(panel, 'tab');
    const unnamed = /- (button|textbox|slider|combobox|checkbox|listbox|separator)(?! ")/;
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), unnamed);
  }
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), 'rgb(255, 255, 255)');
  await tab.press('Switch between light and dark');
  await page.reload();
  await tab.opened();
  assert.equal(await background(), 'rgb(28, 31, 38)');
});
