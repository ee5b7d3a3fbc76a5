/* Makes each frame of a GIF replace the one before. ffmpeg leaves a frame with no clear pixel on
 * the screen, where it shows through the clear pixels of all later ones, and has no option against
 * it. */
#ifndef KINRENDER_IMAGE_GIF_DISPOSAL_H
#define KINRENDER_IMAGE_GIF_DISPOSAL_H

#include <stddef.h>
#include <stdint.h>

/* Changes the file's bytes in place. Every frame must be whole, not a change from the last. */
void gif_dispose_every_frame(uint8_t *file, size_t length);

#endif
