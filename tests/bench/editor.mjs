// The time from a key press in the editor's text to its picture on the page, in Chromium, for each
// shipped scene at 960x540. The last frame is on show, since it has the most steps before it. The
// processor times are of the process that loads, draws and checks the scene, and of the page's main thread.

import fs from 'node:fs';
import {launchBrowser, Session} from '../editor/browser/harness.js';

const RUNS = Number(process.env.RUNS ?? 5);
const GOAL_MS = 150;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Of the server's youngest child, from Linux's count of nanoseconds. */
function workerCpuMs({pid}) {
  const worker = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ').at(-1);
  return parseInt(fs.readFileSync(`/proc/${worker}/schedstat`, 'utf8')) / 1e6;
}

async function pageCpuMs(devtools) {
  const {metrics} = await devtools.send('Performance.getMetrics');
  return 1000 * metrics.find(({name}) => name === 'ThreadTime').value;
}

/** Types one character, and waits until the picture of the new text has been painted. */
async function timeEdit(tab, devtools) {
  await tab.page.evaluate(async () => {
    const {on, state} = await import(`${location.pathname}/core/state.js`);
    const revision = state.revision;
    let pressedAt = 0;
    document.addEventListener('keydown', (event) => pressedAt = event.timeStamp, {once: true, capture: true});
    window.editTime = new Promise((done) => on(['shown'], () => state.sceneRevision === revision + 1 &&
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressedAt)))));
  });
  const before = await pageCpuMs(devtools);
  await tab.page.keyboard.press('#');
  const wallMs = await tab.page.evaluate(() => window.editTime);
  const pageMs = await pageCpuMs(devtools) - before;
  await tab.settled();
  return {wallMs, pageMs, cpuMs: workerCpuMs(tab.session.server)};
}

async function timeScene(browser, text) {
  const session = await Session.start(browser, `size 960 540\n${text.replace(/^size .*/m, '')}`);
  try {
    const tab = await session.openTab();
    await tab.settled();
    await tab.page.keyboard.press('End');
    await tab.typeAtEnd('');
    await tab.settled();
    const devtools = await session.context.newCDPSession(tab.page);
    await devtools.send('Performance.enable');
    const times = [];
    while (times.length < RUNS) {
      times.push(await timeEdit(tab, devtools));
    }
    return times;
  } finally {
    await session.end();
  }
}

const row = (title, ...cells) => console.log(title.padEnd(40) + cells.map((cell) => cell.padStart(10)).join(''));
const browser = await launchBrowser();
try {
  row('\nFrom an edit to its picture, in ms'.padEnd(41), 'median', 'longest', 'CPU scene', 'CPU page');
  for (const name of fs.readdirSync('scenes').filter((file) => file.endsWith('.txt'))) {
    const times = await timeScene(browser, fs.readFileSync(`scenes/${name}`, 'utf8'));
    const wall = times.map(({wallMs}) => wallMs);
    const figures = [median(wall), Math.max(...wall),
      ...['cpuMs', 'pageMs'].map((key) => median(times.map((time) => time[key])))];
    row(name, ...figures.map((ms) => ms.toFixed(0)), median(wall) > GOAL_MS ? `over ${GOAL_MS}` : '');
  }
} finally {
  await browser.close();
}
