#include "editor/server/http.h"

#include "base/array.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

enum {
    TOKEN_BYTES = 16,
    TOKEN_LENGTH = 2 * TOKEN_BYTES,
    MAX_CONNECTIONS = 64,
    MAX_HEADER_BYTES = 64 << 10,
    IDLE_TIMEOUT_S = 60
};

static const char *const HEADERS[][2] = {
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

struct HttpServer {
    HttpSetup setup;
    struct MHD_Daemon *daemon;
    char token[TOKEN_LENGTH + 1];
    bool has_resumed; /* a connection waits for the next run, with no event to tell of it */
};

struct HttpExchange {
    HttpServer *server;
    struct MHD_Connection *connection;
    Buffer body;
    bool is_too_large, is_suspended, is_answered;
    HttpStatus status;
    struct MHD_Response *response; /* NULL when memory ran out */
};

void http_respond(HttpExchange *exchange, HttpStatus status, const char *type, const void *bytes,
                  size_t length) {
    exchange->is_answered = true;
    exchange->status = status;
    exchange->response =
        MHD_create_response_from_buffer(length, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    if (exchange->response != NULL) {
        MHD_add_response_header(exchange->response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
        for (size_t i = 0; i < COUNT_OF(HEADERS); i++) {
            MHD_add_response_header(exchange->response, HEADERS[i][0], HEADERS[i][1]);
        }
    }
    if (exchange->is_suspended) {
        exchange->is_suspended = false;
        exchange->server->has_resumed = true;
        MHD_resume_connection(exchange->connection);
    }
}

void http_respond_text(HttpExchange *exchange, HttpStatus status, const char *text) {
    http_respond(exchange, status, "text/plain; charset=utf-8", text, strlen(text));
}

static const char *header_of(const HttpExchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

/* Any port will do, since SSH may forward from another one. */
static bool is_loopback_host(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) == 0) {
            const char *port = host + strlen(names[i]);
            return *port == '\0' || (*port == ':' && port[1 + strspn(port + 1, "0123456789")] == 0);
        }
    }
    return false;
}

static bool is_from_own_page(const HttpExchange *exchange) {
    static const char SCHEME[] = "http://";
    const char *host = header_of(exchange, MHD_HTTP_HEADER_HOST);
    const char *origin = header_of(exchange, MHD_HTTP_HEADER_ORIGIN);
    return host != NULL && is_loopback_host(host) &&
           (origin == NULL || (strncmp(origin, SCHEME, strlen(SCHEME)) == 0 &&
                               strcasecmp(origin + strlen(SCHEME), host) == 0));
}

/* What follows the token, or NULL. The time taken does not tell how much of a guess was right. */
static const char *path_after_token(const HttpServer *server, const char *url) {
    if (url[0] != '/' || strcspn(url + 1, "/") != TOKEN_LENGTH) {
        return NULL;
    }
    int difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++) {
        difference |= url[1 + i] ^ server->token[i];
    }
    const char *rest = url + 1 + TOKEN_LENGTH;
    return difference == 0 ? rest + (*rest == '/') : NULL;
}

static void refuse_size(HttpExchange *exchange) {
    http_respond_text(exchange, HTTP_TOO_LARGE, "the request is past the editor's limit of 16 MB");
}

static void check_headers(HttpExchange *exchange, const char *url) {
    const char *length = header_of(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!is_from_own_page(exchange) || path_after_token(exchange->server, url) == NULL) {
        http_respond_text(exchange, HTTP_FORBIDDEN,
                          "Forbidden. Open the whole address that 'kinrender edit' printed.");
    } else if (length != NULL && strtoull(length, NULL, 10) > HTTP_MAX_BODY_BYTES) {
        refuse_size(exchange);
    }
}

static void dispatch(HttpExchange *exchange, const char *url, const char *method) {
    const HttpServer *server = exchange->server;
    const HttpRequest request = {.method = method,
                                 .path = path_after_token(server, url),
                                 .body = buffer_text(&exchange->body),
                                 .body_length = exchange->body.length};
    if (exchange->is_too_large || exchange->body.failed) {
        refuse_size(exchange);
    } else {
        server->setup.handler(server->setup.context, &request, exchange);
    }
    buffer_free(&exchange->body);
}

/* Called once with the headers, then for each piece of the body, then with none until answered. */
static enum MHD_Result take_request(void *server, struct MHD_Connection *connection,
                                    const char *url, const char *method, const char *version,
                                    const char *piece, size_t *piece_length, void **state) {
    (void)version;
    HttpExchange *exchange = *state;
    if (exchange == NULL) {
        *state = exchange = malloc(sizeof *exchange);
        if (exchange == NULL) {
            return MHD_NO;
        }
        *exchange = (HttpExchange){.server = server, .connection = connection};
        check_headers(exchange, url);
    } else if (*piece_length > 0) {
        exchange->is_too_large |= exchange->body.length + *piece_length > HTTP_MAX_BODY_BYTES;
        if (!exchange->is_too_large) {
            buffer_append(&exchange->body, piece, *piece_length);
        }
        *piece_length = 0;
    } else if (!exchange->is_answered) {
        dispatch(exchange, url, method);
        exchange->is_suspended = !exchange->is_answered;
    }
    if (exchange->is_suspended) {
        MHD_suspend_connection(connection);
    }
    return exchange->is_answered
               ? MHD_queue_response(connection, exchange->status, exchange->response)
               : MHD_YES;
}

static void end_request(void *server, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode reason) {
    (void)server;
    (void)connection;
    (void)reason;
    HttpExchange *exchange = *state;
    if (exchange != NULL) {
        if (exchange->response != NULL) {
            MHD_destroy_response(exchange->response);
        }
        buffer_free(&exchange->body);
        free(exchange);
    }
}

static bool listen_on(HttpServer *server, int port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_SOCK_ADDR, 0, &address},
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, MAX_HEADER_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    server->daemon = MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, (uint16_t)port, NULL, NULL,
                                      take_request, server, MHD_OPTION_NOTIFY_COMPLETED,
                                      end_request, NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    return server->daemon != NULL;
}

static bool set_up(HttpServer *server, Diagnostics *diags) {
    unsigned char secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0) {
        return diag_error(diags, NOWHERE, "cannot make a random token: %s", strerror(errno));
    }
    for (size_t i = 0; i < TOKEN_BYTES; i++) {
        snprintf(server->token + 2 * i, sizeof "ff", "%02x", secret[i]);
    }
    const HttpSetup *setup = &server->setup;
    if (listen_on(server, setup->port) || (setup->takes_any_port && listen_on(server, 0))) {
        return true;
    }
    diag_error(diags, NOWHERE, "cannot listen on port %d of 127.0.0.1: %s", setup->port,
               strerror(errno));
    diag_hint(diags, "choose another with --port, or leave that out for a free one");
    return false;
}

HttpServer *http_start(HttpSetup setup, Diagnostics *diags) {
    HttpServer *server = malloc(sizeof *server);
    if (server == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *server = (HttpServer){.setup = setup};
    if (!set_up(server, diags)) {
        free(server);
        return NULL;
    }
    return server;
}

int http_port(const HttpServer *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

const char *http_token(const HttpServer *server) {
    return server->token;
}

void http_watch(HttpServer *server, WaitSet *wait) {
    fd_set unused;
    FD_ZERO(&unused);
    MHD_get_fdset(server->daemon, &wait->reading, &wait->writing, &unused, &wait->highest);
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    if (server->has_resumed || (MHD_get_timeout(server->daemon, &timeout_ms) == MHD_YES &&
                                timeout_ms < (MHD_UNSIGNED_LONG_LONG)wait->timeout_ms)) {
        wait->timeout_ms = (long)timeout_ms;
    }
}

void http_run(HttpServer *server) {
    server->has_resumed = false;
    MHD_run(server->daemon);
}
