#include "io/urdf/urdf_sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_KEPT = 256
};

static char *texts[MAX_KEPT];
static hexa_model *models[MAX_KEPT];
static int text_count;
static int model_count;

void sample_clean_up(void) {
    while (text_count > 0) {
        free(texts[--text_count]);
    }
    while (model_count > 0) {
        hexa_model_destroy(models[--model_count]);
    }
}

static char *keep(char *text) {
    assert_true(text != NULL && text_count < MAX_KEPT);
    return texts[text_count++] = text;
}

static hexa_model **next_model(void) {
    assert_true(model_count < MAX_KEPT);
    return &models[model_count++];
}

const char *sample_text(void) {
    return keep(read_whole_file(SAMPLE_URDF, NULL));
}

const char *sample_edit(const char *text, const char *const *pairs) {
    for (text = text ? text : sample_text(); *pairs; pairs += 2) {
        assert_contains(text, pairs[0]);
        hx_buffer out = {0};
        for (const char *at; (at = strstr(text, pairs[0])); text = at + strlen(pairs[0])) {
            hx_buffer_append(&out, text, (size_t)(at - text));
            hx_buffer_text(&out, pairs[1]);
        }
        hx_buffer_text(&out, text);
        text = keep(out.data);
    }
    return text;
}

const char *sample_plus(const char *elements) {
    hx_buffer ending = {0};
    hx_buffer_printf(&ending, "%s\n</robot>", elements);
    return sample_with("</robot>", keep(ending.data));
}

const char *sample_without(const char *text, const char *element) {
    char open[32];
    char close[32];
    (void)snprintf(open, sizeof open, "<%s>", element);
    (void)snprintf(close, sizeof close, "</%s>", element);
    return sample_edit(text, (const char *const[]){open, "<!--", close, "-->", NULL});
}

const hexa_model *sample_parse(const char *text, const hexa_urdf_def *def) {
    hexa_model **model = next_model();
    assert_ok(hexa_urdf_parse(text, strlen(text), "sample.urdf", def, model));
    return *model;
}

const hexa_model *sample_load(const char *path, const hexa_urdf_def *def) {
    hexa_model **model = next_model();
    assert_ok(hexa_urdf_load(path, def, model));
    return *model;
}

const char *sample_saved(const hexa_model *model) {
    size_t length = 0;
    assert_ok(hexa_urdf_format(model, NULL, 0, &length));
    char *text = keep(malloc(length + 1));
    assert_ok(hexa_urdf_format(model, text, length + 1, NULL));
    return text;
}

void assert_check_urdf_accepts(const hexa_model *model) {
    if (system("command -v check_urdf >/dev/null") != 0) {
        cr_skip_test("check_urdf is not installed");
    }
    const char *path = scratch_path("checked.urdf");
    const char *log = scratch_path("checked.log");
    assert_ok(hexa_urdf_save(model, path));
    char command[3000];
    (void)snprintf(command, sizeof command, "check_urdf '%s' >'%s' 2>&1", path, log);
    assert_equal(system(command), 0);
    const char *said = keep(read_whole_file(log, NULL));
    assert_contains(said, "Successfully Parsed");
    assert_true(!strstr(said, "Error"));
}

long sample_line_of(const char *text, const char *part) {
    assert_contains(text, part);
    long line = 1;
    for (const char *end = strstr(text, part); text < end; text++) {
        line += *text == '\n';
    }
    return line;
}

int sample_notes(const hexa_model *model, const char *part) {
    int count = 0;
    for (int i = 0; i < stroll_info(model).note_count; i++) {
        hexa_note note;
        assert_ok(hexa_model_get_note(model, i, &note));
        count += strstr(note.text, part) != NULL;
    }
    return count;
}

hexa_link_def sample_link(const hexa_model *model, const char *joint) {
    int index = 0;
    hexa_multibody_def def;
    assert_ok(hexa_model_find_joint(model, joint, &index));
    assert_ok(hexa_model_get_multibody_def(model, &def));
    return def.links[index + 1];
}

static void append_word(hx_buffer *out, uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        hx_buffer_append(out, &(unsigned char){(unsigned char)(word >> shift)}, 1);
    }
}

static void append_half(hx_buffer *out, double size, bool positive) {
    float value = (float)(positive ? size / 2 : -size / 2);
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    append_word(out, word);
}

hx_buffer sample_binary_stl(hexa_vec3 size) {
    static const char corners[] = "013032467475045051237276026064157173";
    const char title[80] = "solid, as some exporters begin a binary file";
    const char zeros[12] = "";
    hx_buffer out = {0};
    hx_buffer_append(&out, title, sizeof title);
    append_word(&out, 12);
    for (int i = 0; i < 36; i++) {
        hx_buffer_append(&out, zeros, i % 3 == 0 ? 12 : 0); // the normal
        append_half(&out, size.x, corners[i] & 1);
        append_half(&out, size.y, corners[i] & 2);
        append_half(&out, size.z, corners[i] & 4);
        hx_buffer_append(&out, zeros, i % 3 == 2 ? 2 : 0);
    }
    keep(out.data);
    return out;
}
