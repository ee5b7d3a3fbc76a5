// Starts the editor on a scene in a folder of its own, and works its page in Chromium as a user does.

import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';
import {loadPackage} from './packages.js';

export const PROGRAM = path.resolve(process.env.KINRENDER ?? 'kinrender');

// Nothing waits this long unless it fails, so a loaded machine only makes the tests slower.
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);
const LAPTOP = {width: 1280, height: 720};

export function launchBrowser() {
  return loadPackage('playwright-core').chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** Repeats a check until it passes, and returns what it returns. */
export async function eventually(check) {
  for (const start = Date.now(); ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) {
        throw error;
      }
    }
  }
}

/** One scene file, its server and a browser profile. */
export class Session {
  /** With no text there is no file yet. */
  static async start(browser, text, {name = 'scene.txt', ...profile} = {}) {
    const session = new Session();
    session.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kinrender-editor-'));
    session.file = path.join(session.folder, name);
    session.pageErrors = [];
    if (text !== undefined) {
      fs.writeFileSync(session.file, text);
    }
    session.context = await browser.newContext({viewport: LAPTOP, ...profile});
    session.context.setDefaultTimeout(PATIENCE_MS);
    await session.startServer();
    return session;
  }

  async startServer() {
    this.server = spawn(PROGRAM, ['edit', this.file, '--no-browser', '-q'], {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: {...process.env, TMPDIR: this.folder},
    });
    [this.address] = await once(readline.createInterface(this.server.stdout), 'line');
  }

  async stopServer() {
    if (this.server.kill()) {
      await once(this.server, 'exit');
    }
  }

  async openTab() {
    const page = await this.context.newPage();
    page.on('pageerror', (error) => this.pageErrors.push(error.stack));
    page.on('console', (message) => /Content.Security/.test(message.text()) && this.pageErrors.push(message.text()));
    page.on('request', (request) => /^(blob|data):|^http:..127.0.0.1:/.test(request.url()) ||
      this.pageErrors.push(`the page asked for ${request.url()}`));
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(this.address);
    const tab = new Tab(this, page);
    await tab.opened();
    return tab;
  }

  onDisk() {
    return fs.readFileSync(this.file, 'utf8');
  }

  /** Runs the program itself in the scene's folder. */
  run(...words) {
    return execFileSync(PROGRAM, [...words, '-q'], {cwd: this.folder}).toString();
  }

  /** The places of a joint of the saved scene at each frame, as the command line exports them. */
  track(actor, joint) {
    const [header, ...rows] = this.run('export', this.file, '-o', '-').trim().split('\n').map((row) => row.split(','));
    const cell = (row, name) => row[header.indexOf(name)];
    return rows.filter((row) => cell(row, 'actor') === actor && cell(row, 'joint') === joint)
      .map((row) => ['x', 'y', 'z'].map((axis) => Number(cell(row, axis))));
  }

  async end() {
    await this.context.close();
    await this.stopServer();
    fs.rmSync(this.folder, {recursive: true, force: true});
    assert.deepEqual(this.pageErrors, []);
  }
}

export class Tab {
  constructor(session, page) {
    this.session = session;
    this.page = page;
  }

  async opened() {
    await this.page.locator('main:not([inert])').waitFor();
  }

  /** Waits until the page has nothing left to ask of the server. */
  async settled() {
    await this.page.evaluate(async () => {
      const [gestures, analysis, scene] = await Promise.all(['core/gestures.js', 'core/analysis.js', 'picture/scene.js']
        .map((module) => import(`${location.pathname}/${module}`)));
      do {
        await analysis.freshAnalysis();
        await scene.sceneIsFresh();
        await new Promise(requestAnimationFrame);
      } while (gestures.isGesturing() ||
        document.querySelector('#picture[aria-busy=true]') && document.querySelector('#play[aria-label=Play]'));
      await analysis.freshAnalysis();
    });
  }

  text() {
    return this.page.evaluate(() => document.querySelector('.CodeMirror').CodeMirror.getValue());
  }

  /** Waits for the text to be that, or to match that pattern. */
  hasText(expected) {
    return eventually(async () => {
      const text = await this.text();
      (expected instanceof RegExp ? assert.match : assert.equal)(text, expected);
      return text;
    });
  }

  /** Waits for the elements, joined by a separator, to say something. */
  says(selector, pattern, separator = '\n') {
    const found = this.page.locator(selector);
    return eventually(async () => assert.match((await found.allInnerTexts()).join(separator), pattern));
  }

  /** Saves with the keys, and returns the file's text. */
  async save() {
    await this.settled();
    await this.page.keyboard.press('Control+s');
    await this.says('#save-status', /^Saved/);
    return this.session.onDisk();
  }

  async press(name, role = 'button') {
    await this.page.getByRole(role, {name, exact: true}).click();
    await this.settled();
  }

  async enter(label, value) {
    const input = this.page.getByLabel(label, {exact: true});
    await input.fill(value);
    await input.press('Enter');
    await this.settled();
  }

  async typeAtEnd(text) {
    await this.page.locator('.CodeMirror').click({position: {x: 200, y: 12}});
    await this.page.keyboard.press('Control+End');
    await this.page.keyboard.type(text);
  }

  /** A point of the page, given as shares of an element's width and height. */
  async pointOf(selector, across = 0.5, down = 0.5) {
    const box = await this.page.locator(selector).boundingBox();
    return [box.x + across * box.width, box.y + down * box.height];
  }

  async clickPicture(across, down) {
    await this.settled();
    await this.page.mouse.click(...await this.pointOf('#picture', across, down));
  }

  /** Presses at the first point, moves through the others, and lets go. */
  async drag([first, ...rest], {button = 'left', steps = 3, pauseMs = 0} = {}) {
    await this.page.mouse.move(...first);
    await this.page.mouse.down({button});
    for (const point of rest) {
      await this.page.mouse.move(...point, {steps});
      await sleep(pauseMs);
    }
    await this.page.mouse.up({button});
    await this.settled();
  }

  async dragBy(selector, right, down) {
    await this.settled();
    const [x, y] = await eventually(() => this.pointOf(selector));
    await this.drag([[x, y], [x + right, y + down]]);
  }

  /** The frame on show, as a PNG's data address. */
  async picture() {
    await this.settled();
    return this.page.evaluate(() => document.getElementById('frame').toDataURL());
  }
}
