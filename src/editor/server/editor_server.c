#include "editor/server/editor_server.h"

#include "base/file.h"
#include "base/json_buffer.h"
#include "base/random.h"
#include "editor/channel.h"
#include "editor/server/edited_file.h"
#include "editor/server/page_files.h"
#include "editor/server/workers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Below the range from which systems take the ports of outgoing connections. */
    FIRST_HOME_PORT = 20000,
    HOME_PORT_COUNT = 12000,
    LONGEST_WAIT_MS = 5000
};

/* Stands for the token in the addresses of index.html. */
static const char TOKEN_MARK[] = "@TOKEN@";

struct EditorServer {
    const char *path;
    Buffer full_path; /* escaped for showing; it also names the browser's copy of unsaved text */
    HttpServer *http;
    Workers workers;
};

static void send_page(const EditorServer *server, HttpExchange *exchange) {
    const char *rest = page_file_find("index.html")->text;
    Buffer page = {0};
    for (const char *mark; (mark = strstr(rest, TOKEN_MARK)) != NULL;) {
        buffer_append(&page, rest, (size_t)(mark - rest));
        buffer_print(&page, http_token(server->http));
        rest = mark + strlen(TOKEN_MARK);
    }
    buffer_print(&page, rest);
    http_respond(exchange, HTTP_OK, "text/html; charset=utf-8", page.data, page.length);
    buffer_free(&page);
}

static void send_page_file(const char *name, HttpExchange *exchange) {
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const PageFile *file = page_file_find(name);
    for (size_t i = 0; file != NULL && i < COUNT_OF(types); i++) {
        if (strcmp(path_extension(name), types[i][0]) == 0) {
            http_respond(exchange, HTTP_OK, types[i][1], file->text, file->length);
            return;
        }
    }
    http_respond_text(exchange, HTTP_NOT_FOUND, "the page has no such file");
}

/* Takes over the reply. */
static void send_json(HttpExchange *exchange, json_t *reply) {
    Buffer text = {0};
    json_to_buffer(reply, JSON_COMPACT, &text);
    if (text.failed) {
        http_respond_text(exchange, HTTP_FAILED, "out of memory");
    } else {
        http_respond(exchange, HTTP_OK, "application/json", text.data, text.length);
    }
    buffer_free(&text);
    json_decref(reply);
}

static json_t *describe_file(EditorServer *server, EditedFile *file, bool with_text) {
    json_t *reply =
        json_pack("{ssss}", "path", buffer_text(&server->full_path), "version", file->version);
    if (with_text && file->version[0] != '\0') {
        json_object_set_new(reply, "text", json_string(buffer_text(&file->text)));
    }
    return reply;
}

static json_t *save_file(EditorServer *server, const EditedFile *earlier, const char *text,
                         Diagnostics *diags) {
    EditedFile saved = {0};
    const bool is_saved = edited_file_write(server->path, earlier, text, diags) &&
                          edited_file_read(server->path, &saved, diags);
    json_t *reply = is_saved ? describe_file(server, &saved, true) : reply_failure(diags);
    buffer_free(&saved.text);
    return reply;
}

/* Either way the reply tells of the file as it now is. A save that finds another version writes
 * nothing, unless the file has gone, so the page learns of it from the text that comes back. */
static void serve_file(EditorServer *server, const HttpRequest *request, bool saves,
                       HttpExchange *exchange) {
    json_t *body = json_loadb(request->body, request->body_length, 0, NULL);
    const char *text = json_string_value(json_object_get(body, "text"));
    Diagnostics diags = {0};
    EditedFile file = {0};
    if (body == NULL || (saves && text == NULL)) {
        http_respond_text(exchange, HTTP_BAD_REQUEST, "the text holds a character that is no text");
    } else if (!edited_file_read(server->path, &file, &diags)) {
        send_json(exchange, reply_failure(&diags));
    } else {
        const bool is_known = strcmp(file.version, request_text(body, "version")) == 0;
        send_json(exchange, saves && (is_known || file.version[0] == '\0')
                                ? save_file(server, &file, text, &diags)
                                : describe_file(server, &file, !is_known));
    }
    buffer_free(&file.text);
    diag_free(&diags);
    json_decref(body);
}

/* The worker that the path names after that prefix, or NULL. */
static const char *worker_after(const char *path, const char *prefix) {
    const size_t length = strlen(prefix);
    const bool matches =
        strncmp(path, prefix, length) == 0 && strlen(path + length) <= MAX_WORKER_NAME;
    return matches ? path + length : NULL;
}

static void serve_post(EditorServer *server, const HttpRequest *request, HttpExchange *exchange) {
    const char *asked = worker_after(request->path, "ask/");
    const char *stopped = worker_after(request->path, "stop/");
    const bool saves = strcmp(request->path, "file/save") == 0;
    if (saves || strcmp(request->path, "file/read") == 0) {
        serve_file(server, request, saves, exchange);
    } else if (asked != NULL) {
        workers_ask(&server->workers, asked, request, exchange);
    } else if (stopped != NULL) {
        workers_stop(&server->workers, stopped);
        send_json(exchange, json_object());
    } else {
        http_respond_text(exchange, HTTP_NOT_FOUND, "the editor has no such request");
    }
}

static void serve(void *server, const HttpRequest *request, HttpExchange *exchange) {
    if (strcmp(request->method, "POST") == 0) {
        serve_post(server, request, exchange);
    } else if (request->path[0] == '\0') {
        send_page(server, exchange);
    } else {
        send_page_file(request->path, exchange);
    }
}

/* The folder is resolved and the name is not, so the result is the same once the file exists. */
static void find_full_path(const char *path, Buffer *out) {
    const char *name = path_name(path);
    Buffer given = {0};
    Buffer joined = {0};
    buffer_append(&given, path, (size_t)(name - path));
    buffer_print(&given, ".");
    char *folder = realpath(buffer_text(&given), NULL);
    const char *full = folder != NULL ? path_join(&joined, folder, name) : path;
    diag_escape(out, full, strlen(full));
    free(folder);
    buffer_free(&given);
    buffer_free(&joined);
}

static bool can_edit(const char *path, Diagnostics *diags) {
    if (page_file_find("codemirror.js") == NULL) {
        diag_error(diags, NOWHERE,
                   "this kinrender was built without CodeMirror, which 'edit' needs");
        diag_hint(diags, "install libjs-codemirror and run make again, or give make the folder of "
                         "CodeMirror 5 as CODEMIRROR=DIR");
        return false;
    }
    EditedFile file;
    const bool is_read = edited_file_read(path, &file, diags);
    buffer_free(&file.text);
    return is_read;
}

EditorServer *editor_server_start(const char *scene_path, int port, Diagnostics *diags) {
    if (!can_edit(scene_path, diags)) {
        return NULL;
    }
    EditorServer *server = malloc(sizeof *server);
    if (server == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *server = (EditorServer){.path = scene_path, .workers.scene_path = scene_path};
    find_full_path(scene_path, &server->full_path);

    /* A browser keeps unsaved text for each port apart, so a file returns to the same one. */
    const uint64_t hash = random_stream(getuid(), buffer_text(&server->full_path));
    const int home_port = FIRST_HOME_PORT + (int)(hash % HOME_PORT_COUNT);
    server->http = http_start((HttpSetup){.port = port != 0 ? port : home_port,
                                          .takes_any_port = port == 0,
                                          .handler = serve,
                                          .context = server},
                              diags);
    if (server->http == NULL) {
        buffer_free(&server->full_path);
        free(server);
        return NULL;
    }
    return server;
}

void editor_server_address(const EditorServer *server, Buffer *out) {
    buffer_printf(out, "http://127.0.0.1:%d/%s", http_port(server->http), http_token(server->http));
}

_Noreturn void editor_server_run(EditorServer *server) {
    for (;;) {
        WaitSet wait = {.timeout_ms = LONGEST_WAIT_MS};
        FD_ZERO(&wait.reading);
        FD_ZERO(&wait.writing);
        http_watch(server->http, &wait);
        workers_watch(&server->workers, &wait);
        struct timeval timeout = {wait.timeout_ms / 1000, wait.timeout_ms % 1000 * 1000};
        select(wait.highest + 1, &wait.reading, &wait.writing, NULL, &timeout);
        workers_run(&server->workers);
        http_run(server->http);
    }
}
