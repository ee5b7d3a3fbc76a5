/* The editor's HTTP server, on libmicrohttpd. It listens on 127.0.0.1, and passes on only requests
 * that carry its token, come from its own page and are of a bounded size. It has no thread: its
 * owner's loop calls http_watch, select and http_run. */
#ifndef KINRENDER_EDITOR_SERVER_HTTP_H
#define KINRENDER_EDITOR_SERVER_HTTP_H

#include "base/diag.h"

#include <sys/select.h>

enum {
    HTTP_MAX_BODY_BYTES = 16 << 20
};

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_GONE = 410,
    HTTP_TOO_LARGE = 413,
    HTTP_FAILED = 500
} HttpStatus;

typedef struct HttpServer HttpServer;
typedef struct HttpExchange HttpExchange;

/* The texts last until the handler returns. */
typedef struct {
    const char *method;
    const char *path; /* what follows the token and its slash */
    const char *body;
    size_t body_length;
} HttpRequest;

/* Answers the exchange with http_respond, at once or later. */
typedef void HttpHandler(void *context, const HttpRequest *request, HttpExchange *exchange);

typedef struct {
    int port;
    bool takes_any_port; /* when that one is taken */
    HttpHandler *handler;
    void *context;
} HttpSetup;

/* What select waits for. */
typedef struct {
    fd_set reading, writing;
    int highest;
    long timeout_ms;
} WaitSet;

/* NULL after an error. It serves until the program ends. */
HttpServer *http_start(HttpSetup setup, Diagnostics *diags);

int http_port(const HttpServer *server);
const char *http_token(const HttpServer *server);

void http_watch(HttpServer *server, WaitSet *wait);
void http_run(HttpServer *server);

/* Both copy what they are given, and are the last use of the exchange. */
void http_respond(HttpExchange *exchange, HttpStatus status, const char *type, const void *bytes,
                  size_t length);
void http_respond_text(HttpExchange *exchange, HttpStatus status, const char *text);

#endif
