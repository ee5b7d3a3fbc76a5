/* The sky and the endless floor. The camera never rolls, so each row of them has one colour. */
#ifndef KINRENDER_VIEW_HORIZON_H
#define KINRENDER_VIEW_HORIZON_H

#include "view/wash.h"

/* Resets the list to the background, and adds the sky and, if there is one, the floor. */
void horizon_draw(const Stage *stage, DrawList *out);

/* Adds the lines on the floor that show travel. */
void horizon_draw_marks(const Stage *stage, Wash *wash, Patches *scratch, DrawList *out);

#endif
