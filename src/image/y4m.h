/* YUV4MPEG2 video: BT.709, limited range, and one chroma sample in the middle of each 2 by 2 block
 * of pixels. It has no alpha, so a translucent picture shows as if over black. */
#ifndef KINRENDER_IMAGE_Y4M_H
#define KINRENDER_IMAGE_Y4M_H

#include "base/buffer.h"
#include "image/band.h"

#define Y4M_FRAME_MARK "FRAME\n"

typedef struct {
    int32_t frames, seconds;
} FrameRate;

/* The simplest fraction for a positive rate: 30000/1001 comes back as that. One that has
 * only a long fraction, and is all but a whole or an NTSC rate, becomes that rate. */
FrameRate frame_rate_of(double fps);

void y4m_header(PictureFormat format, FrameRate rate, Buffer *out);

/* The size of a frame's three planes, and the work of filling one band's part of them. */
size_t y4m_plane_bytes(PictureFormat format);
void y4m_convert_band(PictureFormat format, const Band *band, uint8_t *planes);

#endif
