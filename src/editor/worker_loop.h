/* The life of a worker process. Each request is a JSON object whose `op` is one of:
 *
 *     analyse, complete, gesture       about the `text` that it carries; see source/
 *     load                             makes that text the worker's one scene, and draws a frame
 *     frame, pick, ground, viewpoint   about that scene, or {isEmpty} without one; see preview/
 *     download                         renders the text to a file, which later requests ask after
 *
 * Places in the text are counted in UTF-16 units, as the page counts them. */
#ifndef KINRENDER_EDITOR_WORKER_LOOP_H
#define KINRENDER_EDITOR_WORKER_LOOP_H

/* The process must lead a group of its own, which ends when the server closes the channel. */
_Noreturn void worker_loop(int channel, const char *scene_path);

#endif
