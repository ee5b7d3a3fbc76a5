/* Ending on a signal without leaving anything half done. */
#ifndef KINRENDER_CLI_SIGNALS_H
#define KINRENDER_CLI_SIGNALS_H

/* From here on, a signal stops ffmpeg and removes the temporary files before it ends the program.
 * One that the parent set to be ignored, as nohup does, stays ignored. */
void signals_install(void);

#endif
