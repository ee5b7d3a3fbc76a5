/* Series against time as a picture: a panel for each kind of series, each with a legend. */
#ifndef KINRENDER_RUN_CHART_H
#define KINRENDER_RUN_CHART_H

#include "draw/drawlist.h"
#include "export/series.h"

typedef struct {
    int width, height;
    double start_s, end_s; /* end_s is the later */
} ChartFrame;

/* Resets the list and fills it. The set has a series or more. */
bool chart_draw(const SeriesSet *set, ChartFrame frame, DrawList *out, Diagnostics *diags);

#endif
