// Each module connects itself to its part of the page as it loads. The file is opened last.

import './core/completion.js';
import './core/highlighting.js';
import './core/problems.js';
import {openFile} from './core/saving.js';
import './keyboard.js';
import './panels/creature_panel.js';
import './panels/download_panel.js';
import './panels/params_panel.js';
import './panels/part_list.js';
import './picture/mouse.js';

await openFile();
document.querySelector('main')?.removeAttribute('inert');
