// The tabs under the picture: the creature, curves, the pointer, params and downloads.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {editorTest} from './suite.js';

const SMALL = 'size 320 180\nduration 2\n';

function keysOf(text, name) {
  const block = text.match(new RegExp(`curve ${name} \\{[^}]*`))[0];
  return [...block.matchAll(/key (\S+) ([-\d.]+)/g)].map(([, time, value]) => [Number(time), Number(value)]);
}

async function pause(tab) {
  await tab.press('Pause');
  await tab.page.keyboard.press('Home');
}

editorTest('a newcomer gets a creature of their own walking', undefined, async (tab, session, page) => {
  await tab.press('Start from nothing');
  await tab.press('Pair of legs');
  await pause(tab);
  await tab.press('Pair of legs');
  await pause(tab);
  for (const part of ['Head', 'Limb', 'Joint', 'Box']) {
    await tab.press(part);
  }
  await tab.enter('Size y', '0.05');
  await tab.enter('Turn z', '30');
  await page.getByLabel('Colour').fill('#ff8800');
  await tab.hasText(/box 0\.16 0\.05 0\.16 \{ rotate_z 30; color #ff8800 \}/);
  assert.deepEqual(fs.readdirSync(session.folder), []);

  for (const gait of ['Scuttle', 'Walk', 'Run']) {
    await tab.press(gait);
    await pause(tab);
    assert.match(await tab.save(), new RegExp(`\n  ${gait.toLowerCase()}\n`));
    const [right, left] = ['foot_0', 'foot_1'].map((foot) => session.track('critter', foot));
    const heights = right.map(([, y]) => y);
    assert.equal(right.at(-1)[0] > 10, gait === 'Run');
    assert.ok(right.at(-1)[0] > 3 && Math.abs(Math.min(...heights)) < 0.01 && Math.max(...heights) > 0.03);
    assert.ok(right[0][2] > 0.1 && Math.abs(right[0][2] + left[0][2]) < 0.01);
  }
});

editorTest('a built-in is copied, changed and cut down', `${SMALL}spider { legs 4 }\n`, async (tab, session, page) => {
  await tab.clickPicture(0.5, 0.45);
  await tab.says('#selection-place', /spider\.\w+ at .* line 3/);
  await tab.press('Make this spider editable');
  await tab.press('turret', 'option');
  await page.keyboard.press('Delete');
  await tab.press('Flamingo');
  const text = await tab.save();
  assert.match(text, /creature spider \{[^]*joint antenna[^]*creature my_flamingo \{[^]*\nmy_flamingo \{ at 0 1\.5 \}/);
  assert.doesNotMatch(text.replace(/# .*/g, ''), /turret/);
  assert.equal(session.track('my_flamingo', 'head').length, 60);
});

const SWING = `${SMALL}curve swing {
  key 0 0    # rest
  key 1 40   # top
  key 2 0
}
camera { position 0 1 6; target 0 1 0 }
joint arm { translate 0 1 0; rotate_z swing(t); sphere 0.4 }
`;

editorTest('keys are dragged, added and deleted, and a curve is blended and looped', SWING, async (tab, _, page) => {
  await tab.press('Curves', 'tab');
  await tab.dragBy('.key[data-index="1"]', 60, 25);
  const [, time, value] = (await tab.hasText(/key 1\.\d+ [\d.]+ {3}# top/)).match(/key (1\S+) (\S+) +# top/);
  assert.ok(time > 1.1 && time < 1.4 && value > 15 && value < 35);
  await tab.press('Undo');
  await tab.hasText(SWING);

  await page.mouse.dblclick(...await tab.pointOf('#graph', 0.25, 0.2));
  await tab.hasText(/# rest\n {2}key 0\.\d+ \d\d(\.\d)?\n {2}key 1 40/);
  await tab.settled();
  await tab.enter('Time of the key', '0.5');
  await tab.enter('Value of the key', '-7');
  await page.mouse.click(...await tab.pointOf('.key[data-index="3"]'));
  await page.keyboard.press('Delete');
  await tab.press('Step');
  await tab.press('Loop', 'checkbox');
  await tab.press('Smooth');
  assert.equal(await tab.save(), SWING.replace('rest\n', 'rest\n  key 0.5 -7\n').replace('key 2 0', 'smooth\n  loop'));
  await tab.press('Linear');
  await tab.press('Loop', 'checkbox');
  await tab.hasText(/# top\n {2}linear\n\}/);
});

editorTest('a freehand stroke gives few keys, and a joint gets a curve in one step', SWING, async (tab, session) => {
  await tab.press('Curves', 'tab');
  await tab.press('Smooth');
  await tab.press('Draw');
  const box = await tab.page.locator('#graph').boundingBox();
  await tab.drag(Array.from({length: 25}, (_, i) =>
    [box.x + box.width * (0.12 + 0.7 * i / 24), box.y + box.height * (0.45 - 0.3 * Math.sin(i / 6 * Math.PI))]),
  {steps: 1});
  const keys = keysOf(await tab.save(), 'swing');
  const peaks = keys.filter(([, value], i) => value > 35 && value > keys[i - 1]?.[1] && value > keys[i + 1]?.[1]);
  assert.ok(keys.length >= 6 && keys.length <= 14 && peaks.length === 2, session.onDisk());

  await tab.clickPicture(0.5, 0.52);
  await tab.says('#selection-place', /arm/);
  await tab.page.getByLabel('about its').selectOption('y');
  await tab.press('Turn the selected joint');
  assert.match(await tab.save(), /rotate_z swing\(t\)\n {2}rotate_y arm_turn\(t\)\n {2}curve arm_turn \{[^}]*loop/);
  await tab.says('#curve-name option:checked', /arm_turn/);
});

const MEADOW = `size 320 180
duration 4
camera { position 0 8 0; target 0 0 0; ortho 8 }
spider hunter { at -2 -1; speed 2 }
humanoid watcher { at 0 1.5; speed 0 }
`;

editorTest('the pointer is recorded, and chased, watched and reached for', MEADOW, async (tab, session, page) => {
  await tab.settled();
  await tab.press('Pointer', 'tab');
  await tab.press('Record');
  // The view draws back 1.8 times to record, so the picture is then 14.4 m wide.
  const shares = [[0.5, 0.5], [0.625, 0.5], [0.625, 0.3]];
  const corners = await Promise.all(shares.map((at) => tab.pointOf('#picture', ...at)));
  await tab.drag(corners, {steps: 5, pauseMs: 150});
  await tab.hasText(/marker pointer \{ position pointer_x\(t\) pointer_y\(t\) pointer_z\(t\) \}/);
  await tab.press('Chase it');
  await page.getByLabel('Actor', {exact: true}).selectOption('watcher');
  await tab.press('Look at it');
  await tab.hasText(/speed 2; chase pointer \}\n.*speed 0; look_at pointer \}/);
  const text = await tab.save();
  const [x, z] = ['pointer_x', 'pointer_z'].map((name) => keysOf(text, name).at(-1)[1]);
  assert.ok(Math.abs(x - 1.8) < 0.1 && Math.abs(z + 1.62) < 0.1, text);
  const [startX] = session.track('hunter', 'body')[0];
  assert.ok(session.track('hunter', 'body').at(-1)[0] > startX + 0.5);

  await pause(tab);
  await tab.typeAtEnd('');
  await page.keyboard.insertText(
    'joint a { translate 2 0.2 0; joint b { translate 1 0 0; joint c { translate 1 0 0 } } }');
  await page.keyboard.press('Home');
  await tab.press('Creature', 'tab');
  await tab.press('c', 'option');
  await tab.press('Pointer', 'tab');
  await tab.press('Reach for it');
  await tab.hasText(/\nik c \{ target pointer \}/);
  await tab.save();
  const [tipX, , tipZ] = session.track('scene', 'c').at(-1);
  assert.ok(Math.hypot(tipX - x, tipZ - z) < 0.05);
});

const PARAMS = `${SMALL}param radius 0.5 { range 0 2 }   # metres
param count 4 { range 2 10; even }
param lit off
param mood calm { choices calm wild }
param paint #336699
param title "Hello"
param double (2 * radius)
sphere radius { color paint; glow lit }
`;

editorTest('each param has a control that edits its default', PARAMS, async (tab, _, page) => {
  await tab.press('Params', 'tab');
  const slider = '#params input[aria-label="radius"]';
  await tab.drag(await Promise.all([0.26, 0.5, 1.1].map((share) => tab.pointOf(slider, share))));
  await tab.hasText(PARAMS.replace('radius 0.5', 'radius 2'));
  await tab.press('Undo');
  await tab.hasText(PARAMS);
  assert.equal(await page.locator(slider).inputValue(), '0.5');

  await page.getByLabel('count', {exact: true}).press('ArrowRight');
  await tab.press('lit', 'checkbox');
  await page.getByLabel('mood').selectOption('wild');
  await page.getByLabel('paint').fill('#ff0000');
  await tab.enter('title', 'Say "hi"');
  await page.getByLabel('double, an expression').click();
  await tab.says('#remark', /\(2 \* radius\) is an expression/);
  assert.equal(await tab.save(), PARAMS.replace('count 4', 'count 6').replace('lit off', 'lit on')
    .replace('mood calm', 'mood wild').replace('#336699', '#ff0000').replace('"Hello"', '"Say \\"hi\\""'));
});

editorTest('a PNG, a GIF and an MP4 download, and leave no file', `${SMALL}prey\n`, async (tab, session, page) => {
  const download = async (format) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.locator(`#download-${format}`).click()]);
    assert.equal(file.suggestedFilename(), `scene.${format}`);
    return file.path();
  };
  await tab.press('Download', 'tab');
  await page.keyboard.press('End');
  const png = fs.readFileSync(await download('png'));
  for (const [format, codec] of [['gif', 'gif'], ['mp4', 'h264']]) {
    const facts = execFileSync('ffprobe', ['-v', 'error', '-count_frames', '-of', 'csv=p=0',
      '-show_entries', 'stream=codec_name,width,height,nb_read_frames', await download(format)]);
    assert.equal(facts.toString().trim(), `${codec},320,180,60`);
  }

  await tab.typeAtEnd('');
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText('duration 600\nsphere (1)\n');
  await page.locator('#download-mp4').click();
  await tab.says('#download-status', /frame \d+ of 18000/);
  await tab.press('Cancel');
  await tab.says('#download-status', /cancelled/);
  assert.deepEqual(fs.readdirSync(session.folder), ['scene.txt']);
  session.run('scene.txt', '--frame', '59', '-o', 'last.png');
  assert.ok(png.equals(fs.readFileSync(path.join(session.folder, 'last.png'))));
});
