#include "editor/channel.h"

#include "base/file.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void read_exactly(int channel, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = read(channel, (char *)bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            _exit(EXIT_SUCCESS);
        }
        done += count > 0 ? (size_t)count : 0;
    }
}

json_t *channel_receive(int channel) {
    MessageLength length = 0;
    read_exactly(channel, &length, sizeof length);
    char *text = malloc((size_t)length + 1);
    if (text == NULL) {
        _exit(EXIT_FAILURE);
    }
    read_exactly(channel, text, (size_t)length);
    json_t *request = json_loadb(text, (size_t)length, JSON_DECODE_INT_AS_REAL, NULL);
    free(text);
    return request;
}

void channel_reply(int channel, json_t *reply, const Buffer *attachment) {
    char *line = json_dumps(reply, JSON_COMPACT);
    json_decref(reply);
    if (line == NULL) {
        _exit(EXIT_FAILURE);
    }
    const size_t line_length = strlen(line) + 1;
    const size_t attached = attachment != NULL ? attachment->length : 0;
    const MessageLength length = line_length + attached;
    line[line_length - 1] = '\n';
    if (descriptor_write(channel, &length, sizeof length) != 0 ||
        descriptor_write(channel, line, line_length) != 0 ||
        (attached > 0 && descriptor_write(channel, attachment->data, attached) != 0)) {
        _exit(EXIT_SUCCESS);
    }
    free(line);
}

bool channel_has_request(int channel) {
    return poll(&(struct pollfd){.fd = channel, .events = POLLIN}, 1, 0) > 0;
}

json_t *reply_refusal(const char *reason) {
    return json_pack("{ss}", "refused", reason);
}

json_t *reply_failure(Diagnostics *diags) {
    for (size_t i = 0; i < diags->count; i++) {
        Diagnostic *item = &diags->items[i];
        if (item->severity == SEVERITY_ERROR) {
            return json_pack("{ss++}", "refused", buffer_text(&item->cause),
                             item->hint.length > 0 ? "; " : "", buffer_text(&item->hint));
        }
    }
    return reply_refusal("the scene has a mistake");
}

const char *request_text(const json_t *request, const char *key) {
    const char *text = json_string_value(json_object_get(request, key));
    return text != NULL ? text : "";
}

double request_number(const json_t *request, const char *key, double fallback) {
    const json_t *value = json_object_get(request, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

json_t *vec3_describe(Vec3 vector) {
    return vec3_is_finite(vector) ? json_pack("[fff]", vector.x, vector.y, vector.z)
                                  : json_pack("[iii]", 0, 0, 0);
}

Vec3 vec3_requested(const json_t *array) {
    return (Vec3){json_number_value(json_array_get(array, 0)),
                  json_number_value(json_array_get(array, 1)),
                  json_number_value(json_array_get(array, 2))};
}

json_t *color_describe(Color color) {
    return json_sprintf("#%02lx%02lx%02lx", lroundf(255 * color.red), lroundf(255 * color.green),
                        lroundf(255 * color.blue));
}
