// No work is lost: not by a reload, a closed tab, a stopped server, a failed save, a second tab, or
// another program's change to the file.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import {editorTest} from './suite.js';

const SCENE = 'size 64 36\nsphere 1\n';
const MINE = `${SCENE}# mine`;
const THEIRS = 'size 64 36\nbox 1 1 1\n';

editorTest('unsaved text survives a reload, a closed tab and a stopped server', SCENE, async (tab, session, page) => {
  await tab.typeAtEnd('# mine');
  await page.reload();
  await tab.opened();
  await tab.hasText(MINE);
  await tab.says('#save-status', /Unsaved/);
  await page.close();

  const second = await session.openTab();
  await second.hasText(MINE);
  await session.stopServer();
  await second.says('#banners', /The editor has stopped/);
  await second.typeAtEnd(' too');
  await second.page.keyboard.press('Control+s');
  await second.says('#banners', /Not saved/);
  const [copy] = await Promise.all([
    second.page.waitForEvent('download'),
    second.page.getByRole('button', {name: 'Download the text'}).first().click(),
  ]);
  assert.equal(fs.readFileSync(await copy.path(), 'utf8'), `${MINE} too`);
  await second.page.close();
  assert.equal(session.onDisk(), SCENE);

  await session.startServer();
  const third = await session.openTab();
  assert.equal(await third.save(), `${MINE} too`);
  assert.equal(await third.page.evaluate(() => localStorage.length), 0);
});

editorTest('a failed save says why, and keeps the text for another try', SCENE, async (tab, session) => {
  await tab.typeAtEnd('# mine');
  fs.rmSync(session.file);
  fs.mkdirSync(session.file);
  await tab.press('Save');
  await tab.says('#banners', /Not saved: .*scene\.txt is a folder/);
  await tab.says('#save-status', /Unsaved|Not on disk/);
  fs.rmdirSync(session.file);
  await tab.press('Try again');
  await tab.says('#save-status', /^Saved/);
  assert.equal(session.onDisk(), MINE);
  await tab.says('#banners', /^$/);
});

editorTest('two tabs show one text, and a save from either holds the work of both', SCENE, async (first, session) => {
  await first.typeAtEnd('# mine');
  const second = await session.openTab();
  await second.hasText(MINE);
  await second.typeAtEnd(', yours');
  await first.hasText(`${MINE}, yours`);
  assert.equal(await first.save(), `${MINE}, yours`);
  await first.typeAtEnd('.');
  await second.hasText(`${MINE}, yours.`);
  assert.equal(await second.save(), `${MINE}, yours.`);
  await first.says('#save-status', /^Saved/);
  await first.says('#banners', /^$/);
});

editorTest('another program\'s change shows up, and replaces no unsaved work', SCENE, async (tab, session, page) => {
  fs.writeFileSync(session.file, THEIRS);
  await tab.hasText(THEIRS);
  await tab.says('#save-status', /^Saved/);

  await tab.typeAtEnd('# mine');
  fs.writeFileSync(session.file, SCENE);
  await page.keyboard.press('Control+s');
  await tab.says('#remark', /Not saved/);
  await tab.says('#banners', /changed by another program/);
  await page.reload();
  await tab.says('#banners', /changed by another program/);
  await tab.hasText(`${THEIRS}# mine`);
  assert.equal(session.onDisk(), SCENE);
  await tab.press('Take the file’s text');
  await tab.hasText(SCENE);
  await tab.press('Undo');
  await tab.hasText(`${THEIRS}# mine`);

  fs.writeFileSync(session.file, MINE);
  await tab.press('Keep my text');
  assert.equal(await tab.save(), `${THEIRS}# mine`);
  await tab.press('Undo');
  await tab.hasText(MINE);
});

editorTest('the text of a deleted file stays, through a reload too', SCENE, async (tab, session, page) => {
  fs.rmSync(session.file);
  await tab.says('#save-status', /Not on disk/);
  await page.reload();
  await tab.opened();
  assert.equal(await tab.save(), SCENE);
});

const TYPED = '\uFEFF# Größe 😀\r\nsize 64\u00A036\r\nparam\u200B höhe −1 { range −2 2 }\r\nsphere 1\r\n';

editorTest('a gesture changes only its number, whatever the file was typed with', TYPED, async (tab) => {
  await tab.press('Params', 'tab');
  await tab.enter('höhe, as a number', '1.5');
  assert.equal(await tab.save(), TYPED.replace('−1', '1.5'));
});
