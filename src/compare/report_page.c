#include "compare/report_page.h"

#include "base/file.h"

#include <string.h>

#define TITLE "<title>kinrender comparison</title>"

enum {
    HEAD_BYTES = 512 /* which hold the title */
};

static const char style[] =
    ":root { color-scheme: light dark; --accent: #e6007e; --line: #8885; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; margin: 0 auto; padding: 16px 24px; }\n"
    "h1 { font-size: 22px; margin: 0; }\n"
    "h2 { font: 600 16px ui-monospace, monospace; margin: 0; }\n"
    "p { margin: 2px 0; overflow-wrap: anywhere; }\n"
    ".moved, .note { color: var(--accent); font-weight: 600; }\n"
    "nav { display: none; flex-wrap: wrap; gap: 6px; align-items: center; margin: 12px 0;\n"
    "  padding: 10px 0; border-block: 1px solid var(--line); }\n"
    "body[data-view] nav { display: flex; }\n"
    "nav span { flex: 1; }\n"
    "button, select { font: inherit; padding: 4px 10px; border: 1px solid var(--line);\n"
    "  border-radius: 6px; background: Canvas; color: inherit; cursor: pointer; }\n"
    "button[aria-pressed=true] { background: var(--accent); color: white; }\n"
    "kbd { font: 12px ui-monospace, monospace; opacity: .7; margin-left: 6px; }\n"
    ".images { display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px; margin: 8px 0; }\n"
    "figure { margin: 0; min-width: 0; }\n"
    "figcaption { text-transform: capitalize; font-weight: 600; }\n"
    "figure div { overflow: hidden; outline: 1px solid var(--line); }\n"
    "figure p { padding: 48px; text-align: center; opacity: .6; }\n"
    "img { display: block; width: 100%; transform-origin: 0 0;\n"
    "  background: repeating-conic-gradient(#ddd 0 25%, white 0 50%) 0 0 / 16px 16px; }\n"
    ".zoomed img { transform: var(--zoom); image-rendering: pixelated; }\n"
    "[data-view=flip] .images, [data-view=difference] .images { display: block;\n"
    "  max-width: max(320px, calc((100vh - 270px) * var(--aspect, 1.78))); }\n"
    "[data-view=flip] .images { cursor: pointer; }\n"
    "[data-view=flip] .difference, [data-view=flip].flipped .expected,\n"
    "[data-view=flip]:not(.flipped) .actual,\n"
    "[data-view=difference] .expected, [data-view=difference] .actual { display: none; }\n";

static const char controls[] = "<nav>\n"
                               "<button id='previous' aria-label='Previous frame'>&larr;</button>\n"
                               "<select id='frame' aria-label='Frame'></select>\n"
                               "<button id='next' aria-label='Next frame'>&rarr;</button>\n"
                               "<span id='place'></span>\n"
                               "<button id='side'>Side by side<kbd>S</kbd></button>\n"
                               "<button id='flip'>Flip<kbd>Space</kbd></button>\n"
                               "<button id='difference'>Difference<kbd>D</kbd></button>\n"
                               "<button id='zoom'>Zoom to the change<kbd>Z</kbd></button>\n"
                               "</nav>\n";

static const char script[] =
    "const body = document.body;\n"
    "const sections = [...document.querySelectorAll('section')];\n"
    "const control = id => document.getElementById(id);\n"
    "const views = ['side', 'flip', 'difference'];\n"
    "let current = 0;\n"
    "\n"
    "function show(index) {\n"
    "  current = Math.max(0, Math.min(index, sections.length - 1));\n"
    "  sections.forEach((section, i) => { section.hidden = i !== current; });\n"
    "  control('frame').selectedIndex = current;\n"
    "  control('place').textContent = `${current + 1} of ${sections.length}`;\n"
    "}\n"
    "\n"
    "function view(name) {\n"
    "  body.classList.toggle('flipped',\n"
    "    name === 'flip' && body.dataset.view === name && !body.classList.contains('flipped'));\n"
    "  body.dataset.view = name;\n"
    "  views.forEach(id => control(id).setAttribute('aria-pressed', id === name));\n"
    "}\n"
    "\n"
    "function zoom() {\n"
    "  control('zoom').setAttribute('aria-pressed', body.classList.toggle('zoomed'));\n"
    "}\n"
    "\n"
    "function aimZoom(section) {\n"
    "  const [left, top, right, bottom, width, height] =\n"
    "    section.dataset.change.split(' ').map(Number);\n"
    "  const scale = Math.max(1, Math.min(\n"
    "    width / (right - left + 32), height / (bottom - top + 32)));\n"
    "  const shift = middle => -100 * Math.max(0, Math.min(middle * scale - 0.5, scale - 1));\n"
    "  const x = shift((left + right) / 2 / width);\n"
    "  const y = shift((top + bottom) / 2 / height);\n"
    "  section.style.setProperty('--zoom', `translate(${x}%, ${y}%) scale(${scale})`);\n"
    "  section.style.setProperty('--aspect', width / height);\n"
    "}\n"
    "\n"
    "const keys = {\n"
    "  ArrowLeft: () => show(current - 1), ArrowRight: () => show(current + 1),\n"
    "  Home: () => show(0), End: () => show(sections.length - 1),\n"
    "  s: () => view('side'), ' ': () => view('flip'), f: () => view('flip'),\n"
    "  d: () => view('difference'), z: zoom,\n"
    "};\n"
    "\n"
    "if (sections.length > 0) {\n"
    "  for (const section of sections) {\n"
    "    control('frame').add(new Option(section.querySelector('h2').textContent));\n"
    "    section.querySelector('.images').onclick = () => {\n"
    "      if (body.dataset.view === 'flip') view('flip');\n"
    "    };\n"
    "    if (section.dataset.change) aimZoom(section);\n"
    "  }\n"
    "  views.forEach(id => { control(id).onclick = () => view(id); });\n"
    "  control('previous').onclick = keys.ArrowLeft;\n"
    "  control('next').onclick = keys.ArrowRight;\n"
    "  control('zoom').onclick = zoom;\n"
    "  control('frame').onchange = event => show(event.target.selectedIndex);\n"
    "  document.onkeydown = event => {\n"
    "    const action = keys[event.key] || keys[event.key.toLowerCase()];\n"
    "    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {\n"
    "      event.preventDefault();\n"
    "      document.activeElement.blur();\n"
    "      action();\n"
    "    }\n"
    "  };\n"
    "  show(0);\n"
    "  view('side');\n"
    "}\n";

bool report_page_is_ours(const char *path) {
    Buffer head = {0};
    file_read_start(path, HEAD_BYTES, &head);
    const bool is_ours = strstr(buffer_text(&head), TITLE) != NULL;
    buffer_free(&head);
    return is_ours;
}

void report_page_open(Buffer *html) {
    buffer_printf(html,
                  "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
                  "<meta name='viewport' content='width=device-width'>\n" TITLE
                  "\n<style>\n%s</style>\n<body>\n",
                  style);
}

void report_page_controls(Buffer *html) {
    buffer_print(html, controls);
}

void report_page_close(Buffer *html) {
    buffer_printf(html, "<script>\n%s</script>\n</body>\n</html>\n", script);
}
