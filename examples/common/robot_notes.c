#include "common/robot_notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/report.h"

#define MAX_KINDS 64

typedef struct note_kind {
    hexa_note first;
    int count;
    double least;
    double most;
} note_kind;

typedef struct text_line {
    char text[1500];
} text_line;

EXAMPLE_PRINTF(2) static void append(text_line *line, const char *format, ...) {
    size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

static int count_notes(const hexa_mechanism *mechanism) {
    hexa_mechanism_info info = {0};
    hexa_mechanism_get_info(mechanism, &info);
    return info.note_count;
}

static int sort_into_kinds(const hexa_mechanism *mechanism, note_kind *kinds) {
    int count = 0;
    for (int i = 0; i < count_notes(mechanism) && count < MAX_KINDS; i++) {
        hexa_note note;
        hexa_mechanism_get_note(mechanism, i, &note);
        int k = 0;
        while (k < count && strcmp(kinds[k].first.text, note.text) != 0) {
            k++;
        }
        if (k == count) {
            kinds[count++] = (note_kind){note, 0, note.value, note.value};
        }
        kinds[k].count++;
        kinds[k].least = fmin(kinds[k].least, note.value);
        kinds[k].most = fmax(kinds[k].most, note.value);
    }
    return count;
}

static void describe(text_line *line, const note_kind *kind) {
    append(line, "%s%s", line->text[0] ? "; " : "", kind->first.text);
    if (kind->first.unit) {
        append(line, " %.4g", kind->least);
        if (kind->most - kind->least > 1e-3 * fabs(kind->most)) {
            append(line, " to %.4g", kind->most);
        }
        append(line, " %s", kind->first.unit);
    }
    if (kind->count > 1) {
        append(line, " (x%d)", kind->count);
    } else if (kind->first.subject[0]) {
        append(line, " (%.60s)", kind->first.subject);
    }
}

cJSON *robot_notes_group(const hexa_mechanism *mechanism) {
    note_kind kinds[MAX_KINDS];
    int count = sort_into_kinds(mechanism, kinds);
    cJSON *topics = cJSON_CreateObject();
    for (hexa_note_topic topic = 0; hexa_note_topic_name(topic)[0]; topic++) {
        text_line line = {""};
        for (int k = 0; k < count; k++) {
            if (kinds[k].first.topic == topic) {
                describe(&line, &kinds[k]);
            }
        }
        if (line.text[0]) {
            cJSON_AddStringToObject(topics, hexa_note_topic_name(topic), line.text);
        }
    }
    return topics;
}

void robot_notes_list(const hexa_mechanism *mechanism, const char *path) {
    for (int i = 0; i < count_notes(mechanism); i++) {
        hexa_note note;
        hexa_mechanism_get_note(mechanism, i, &note);
        text_line line = {""};
        describe(&line, &(note_kind){note, 1, note.value, note.value});
        if (note.line > 0) {
            append(&line, ", line %ld", note.line);
        }
        if (path && note.file[0] && strcmp(note.file, path) != 0) {
            append(&line, " of %s", note.file);
        }
        example_warn("%s: %s", hexa_note_topic_name(note.topic), line.text);
    }
}
