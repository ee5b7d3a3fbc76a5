/* The guards and the file, through requests to an editor that each test starts on 127.0.0.1. */
#include "editor/server/editor_server.h"

#include "base/file.h"
#include "editor/server/edited_file.h"
#include "editor/server/http.h"
#include "editor/server/page_files.h"

#include "support/program.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define OWN_HOST "Host: 127.0.0.1\r\n"

static pid_t server;
static int port;
static char token[64];
static Buffer reply;

static void start_with(const char *line) {
    server = SHELL_START(line);
    scratch_await("address", "\n");
    char *rest = NULL;
    port = (int)strtol(scratch_read("address").data + strlen("http://127.0.0.1:"), &rest, 10);
    snprintf(token, sizeof token, "%.32s", rest + 1);
    assert_int_equal(strlen(rest), strlen("/\n") + 32);
    unlink("address");
}

static void start(void) {
    start_with("exec \"$0\" edit scene.txt --no-browser > address");
}

static void stop(void) {
    kill(server, SIGTERM);
    assert_int_equal(process_wait(server).status, -SIGTERM);
    server = 0;
}

static int leave(void **state) {
    if (server != 0) {
        stop();
    }
    buffer_free(&reply);
    return scratch_leave(state);
}

#define EDITOR_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, leave)

/* Returns the connection. Without a body, the headers tell what follows. */
static int send_request(const char *method, const char *key, const char *path, const char *headers,
                        const char *body) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    Buffer text = {0};
    buffer_printf(&text, "%s /%s%s HTTP/1.1\r\nConnection: close\r\n%s", method, key, path,
                  headers);
    if (body != NULL) {
        buffer_printf(&text, "Content-Length: %zu\r\n", strlen(body));
    }
    buffer_printf(&text, "\r\n%s", body != NULL ? body : "");
    assert_int_equal(descriptor_write(connection, text.data, text.length), 0);
    buffer_free(&text);
    return connection;
}

/* Reads the whole reply, and returns its status. */
static int status_from(int connection) {
    char piece[4096];
    buffer_clear(&reply);
    for (ssize_t count; (count = read(connection, piece, sizeof piece)) > 0;) {
        buffer_append(&reply, piece, (size_t)count);
    }
    close(connection);
    assert_contains(buffer_text(&reply), "HTTP/1.1 ");
    return (int)strtol(reply.data + strlen("HTTP/1.1 "), NULL, 10);
}

static int get(const char *key, const char *path, const char *headers) {
    return status_from(send_request("GET", key, path, headers, NULL));
}

static const char *post(const char *path, const char *body) {
    assert_int_equal(status_from(send_request("POST", token, path, OWN_HOST, body)), 200);
    return reply.data;
}

/* Saves over the version that the file has now. */
static const char *save(const char *text_as_json) {
    const char *version = strstr(post("/file/read", "{}"), "\"version\":\"");
    assert_non_null(version);
    Buffer body = {0};
    buffer_printf(&body, "{%.*s, \"text\": \"%s\"}", (int)strcspn(version, ",}"), version,
                  text_as_json);
    post("/file/save", buffer_text(&body));
    buffer_free(&body);
    return reply.data;
}

static void only_the_token_and_the_own_page_get_in(void **state) {
    (void)state;
    start();
    assert_int_equal(get(token, "", OWN_HOST), 200);
    assert_contains(reply.data, "Content-Security-Policy: default-src 'self'");
    assert_int_equal(get(token, "/main.js", "Host: localhost:9\r\nOrigin: http://localhost:9\r\n"),
                     200);
    assert_int_equal(get("", "", OWN_HOST), 403);
    assert_int_equal(get("", "main.js", OWN_HOST), 403);
    assert_int_equal(get(token, "0", OWN_HOST), 403);
    assert_int_equal(get("00000000000000000000000000000000", "", OWN_HOST), 403);
    assert_int_equal(get(token, "", "Host: example.invalid\r\n"), 403);
    assert_int_equal(get(token, "", "Host: localhost.example.invalid\r\n"), 403);
    assert_int_equal(get(token, "/../scene.txt", OWN_HOST), 404);
    static const char *const origins[] = {OWN_HOST "Origin: http://example.invalid\r\n",
                                          OWN_HOST "Origin: http://127.0.0.1:9\r\n",
                                          OWN_HOST "Origin: null\r\n"};
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const char *body = "{\"text\": \"prey\"}";
        assert_int_equal(status_from(send_request("POST", token, "/file/save", origins[i], body)),
                         403);
    }
    assert_false(file_exists("scene.txt"));
}

static void a_request_is_bounded(void **state) {
    (void)state;
    start();
    assert_int_equal(status_from(send_request("POST", token, "/ask/a",
                                              OWN_HOST "Content-Length: 99999999999\r\n", NULL)),
                     413);
    const int connection =
        send_request("POST", token, "/ask/a", OWN_HOST "Transfer-Encoding: chunked\r\n", NULL);
    static const char chunk[1 << 16];
    for (size_t sent = 0; sent <= HTTP_MAX_BODY_BYTES; sent += sizeof chunk) {
        dprintf(connection, "%zx\r\n", sizeof chunk);
        descriptor_write(connection, chunk, sizeof chunk);
        dprintf(connection, "\r\n");
    }
    dprintf(connection, "0\r\n\r\n");
    assert_int_equal(status_from(connection), 413);
    assert_contains(post("/ask/a", "no JSON"), "refused");
    assert_int_equal(status_from(send_request("POST", token, "/file/save", OWN_HOST, "{}")), 400);
}

static void a_slow_scene_holds_up_nothing_and_can_be_stopped(void **state) {
    (void)state;
    start();
    const int slow =
        send_request("POST", token, "/ask/slow", OWN_HOST,
                     "{\"op\": \"load\", \"text\": \"timestep 1e-7; repeat i 99 { spider }\"}");
    assert_contains(post("/ask/quick", "{\"op\": \"load\", \"text\": \"size 8 8; sphere 1\"}"),
                    "\n\x89PNG");
    post("/stop/slow", "");
    assert_int_equal(status_from(slow), 410);
    assert_contains(post("/ask/slow", "{\"op\": \"frame\"}"), "isEmpty");
}

/* The limit of processor time ends the worker as a lack of memory would. */
static void a_worker_that_dies_takes_nothing_along(void **state) {
    (void)state;
    start_with("ulimit -c 0; ulimit -t 1; exec \"$0\" edit scene.txt --no-browser > address");
    const char *slow = "{\"op\": \"load\", \"text\": \"timestep 1e-7; repeat i 99 { spider }\"}";
    assert_int_equal(status_from(send_request("POST", token, "/ask/a", OWN_HOST, slow)), 500);
    assert_contains(post("/ask/a", "{\"op\": \"analyse\", \"text\": \"prey\"}"),
                    "\"isSound\":true");
}

static void a_save_keeps_the_form_of_the_file(void **state) {
    (void)state;
    scratch_write("real.txt", "\xEF\xBB\xBFprey\r\n");
    assert_int_equal(chmod("real.txt", 0640) | symlink("real.txt", "scene.txt"), 0);
    start();
    assert_contains(post("/file/read", "{}"), "\"text\":\"prey\\n\"");
    save("spider\\n# \\u00e9\\n");
    assert_string_equal(scratch_read("real.txt").data, "\xEF\xBB\xBFspider\r\n# \xC3\xA9\r\n");
    struct stat status;
    assert_int_equal(stat("real.txt", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_string_equal(scratch_list("."), "real.txt scene.txt");

    scratch_write_bytes("real.txt", "\xFF\xFEp\0r\0e\0y\0", 10);
    assert_contains(post("/file/read", "{}"), "\"text\":\"prey\"");
}

static void a_save_never_replaces_a_version_it_has_not_seen(void **state) {
    (void)state;
    start();
    scratch_write("scene.txt", "theirs");
    assert_contains(post("/file/save", "{\"version\": \"\", \"text\": \"mine\"}"),
                    "\"text\":\"theirs\"");
    assert_string_equal(scratch_read("scene.txt").data, "theirs");
}

static void a_failed_save_leaves_the_file_whole(void **state) {
    (void)state;
    scratch_write("scene.txt", "prey");
    start_with("ulimit -f 1; exec \"$0\" edit scene.txt --no-browser > address");
    char text[4000] = {0};
    memset(text, '#', sizeof text - 1);
    assert_contains(save(text), "cannot write 'scene.txt'");
    assert_string_equal(scratch_read("scene.txt").data, "prey");
    assert_string_equal(scratch_list("."), "scene.txt");
}

static void a_taken_port_is_passed_over_unless_it_was_asked_for(void **state) {
    (void)state;
    start();
    const int first_port = port;
    char line[100];
    snprintf(line, sizeof line, "--port=%d", port);
    REFUSED("cannot listen on port", "edit", "scene.txt", "--no-browser", line);
    const pid_t first = server;
    start();
    assert_int_not_equal(port, first_port);
    stop();
    server = first;
    stop();
    snprintf(line, sizeof line, "exec \"$0\" edit other.txt --no-browser --port %d > address",
             first_port);
    start_with(line);
    assert_int_equal(port, first_port);
}

static void the_browser_is_given_the_address(void **state) {
    (void)state;
    scratch_write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    assert_int_equal(chmod("xdg-open", 0755) | symlink("xdg-open", "open"), 0);
    start_with("PATH=$PWD exec \"$0\" edit scene.txt > address");
    scratch_await("opened", token);
}

static void what_cannot_be_edited_is_refused(void **state) {
    (void)state;
    REFUSED("needs the name of a file", "edit", "-");
    REFUSED("is a folder", "edit", ".");
    REFUSED("mocap { file", "edit", "walk.bvh");
    REFUSED("model { file", "edit", "arm.urdf");
    scratch_write_bytes("picture.png", "\x89PNG\0\0\0", 7);
    REFUSED("not a text file", "edit", "picture.png");
    assert_int_equal(truncate("picture.png", MAX_EDITED_BYTES + 1), 0);
    REFUSED("limit of 4 MB", "edit", "picture.png");
}

static void a_build_without_codemirror_says_so(void **state) {
    (void)state;
    REFUSED("install libjs-codemirror", "edit", "scene.txt");
}

int main(void) {
    if (page_file_find("codemirror.js") == NULL) {
        const struct CMUnitTest lacking[] = {EDITOR_TEST(a_build_without_codemirror_says_so)};
        return cmocka_run_group_tests(lacking, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(only_the_token_and_the_own_page_get_in),
        EDITOR_TEST(a_request_is_bounded),
        EDITOR_TEST(a_slow_scene_holds_up_nothing_and_can_be_stopped),
        EDITOR_TEST(a_worker_that_dies_takes_nothing_along),
        EDITOR_TEST(a_save_keeps_the_form_of_the_file),
        EDITOR_TEST(a_save_never_replaces_a_version_it_has_not_seen),
        EDITOR_TEST(a_failed_save_leaves_the_file_whole),
        EDITOR_TEST(a_taken_port_is_passed_over_unless_it_was_asked_for),
        EDITOR_TEST(the_browser_is_given_the_address),
        EDITOR_TEST(what_cannot_be_edited_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
