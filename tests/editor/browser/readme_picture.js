// Takes the README's picture of the editor: node readme_picture.js FILE.png

import {launchBrowser, Session} from './harness.js';

const SCENE = `duration 6
ground { height (0.12 * sin(x) * cos(z)); color #a9c487 }
`;

const browser = await launchBrowser();
const session = await Session.start(browser, SCENE, {name: 'critter.txt', viewport: {width: 1280, height: 800}});
try {
  const tab = await session.openTab();
  await tab.press('Start from nothing');
  for (const part of ['Pair of legs', 'Pair of legs', 'Head']) {
    await tab.press(part);
  }
  await tab.page.getByLabel('Colour').fill('#f5b942');
  await tab.press('body', 'option');
  await tab.press('Limb');
  await tab.page.getByLabel('Colour').fill('#f08a2c');
  await tab.press('Swing this joint');
  await tab.page.getByLabel('Frame', {exact: true}).fill('70');
  await tab.press('Turn');
  await tab.page.mouse.click(...await tab.pointOf('.key[data-index="1"]'));
  await tab.save();
  await tab.page.locator('#graph').blur();
  await tab.settled();
  await tab.page.screenshot({path: process.argv[2]});
} finally {
  await session.end();
  await browser.close();
}
