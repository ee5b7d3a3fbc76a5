/* What the editor's page can ask for. After the token, a path is one of:
 *
 *     GET    NAME          a file of the page; no name is the page itself
 *     POST   file/read     the scene file, unless it still has the version given
 *     POST   file/save     replaces it, if it still has the version given
 *     POST   ask/WORKER    a request of worker_loop.h, to the process of that name
 *     POST   stop/WORKER   ends that process */
#ifndef KINRENDER_EDITOR_SERVER_EDITOR_SERVER_H
#define KINRENDER_EDITOR_SERVER_EDITOR_SERVER_H

#include "base/diag.h"

typedef struct EditorServer EditorServer;

/* A port of 0 is any free one. The path must outlive the server. NULL after an error. */
EditorServer *editor_server_start(const char *scene_path, int port, Diagnostics *diags);

/* Appends the page's address, which ends in the token. */
void editor_server_address(const EditorServer *server, Buffer *out);

/* Only a signal ends it. */
_Noreturn void editor_server_run(EditorServer *server);

#endif
