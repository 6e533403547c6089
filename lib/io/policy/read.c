// Reads a policy file.
#include <hexa/policy_file.h>

#include "base/array.h"
#include "base/check.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "io/keyfile.h"
#include "io/policy/words.h"
#include "io/text.h"

#define MOST_BYTES (16U << 20U)
#define LARGEST 1e9

typedef HX_ARRAY(float) float_list;

typedef struct policy_reader {
    hexa_policy policy;
    hexa_policy_joint joints[HEXA_MAX_GAIT_JOINTS];
    hexa_policy_layer layers[HEXA_MAX_POLICY_LAYERS];
    float_list measures, weights[HEXA_MAX_POLICY_LAYERS], biases[HEXA_MAX_POLICY_LAYERS];
    unsigned seen; // a bit for each key
    bool ended;
} policy_reader;

static hexa_status find_word(const char *word, const char *const *words, int count, int *index) {
    for (*index = 0; *index < count; ++*index) {
        if (hx_text_same(word, words[*index])) {
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "the word", "is not known"), word);
}

static hexa_status read_float(const hx_key_line *line, int index, float *value) {
    double number = 0;
    HX_TRY(hx_key_number(line, index, &number));
    *value = (float)hx_clamp(number, -LARGEST, LARGEST);
    return fabs(number) <= LARGEST ? HEXA_OK : hx_key_fail(line, "has a value beyond a billion");
}

static hexa_status append(float_list *list, const hx_key_line *line) {
    for (int i = 0; i < line->count; i++) {
        float value = 0;
        HX_TRY(read_float(line, i, &value));
        if (!HX_APPEND(*list, value)) {
            return hx_fail_memory();
        }
    }
    return HEXA_OK;
}

static hexa_status take_inputs(policy_reader *reader, const hx_key_line *line) {
    for (int i = 0; i < line->count; i++) {
        int kind = 0;
        HX_TRY(find_word(line->values[i], HX_INPUT_WORDS, HX_INPUT_KINDS, &kind));
        if (reader->policy.inputs >> (unsigned)kind) {
            return hx_key_fail(line, "must name each once, in the order that the network takes");
        }
        reader->policy.inputs |= 1U << (unsigned)kind;
    }
    return HEXA_OK;
}

static hexa_status take_period(policy_reader *reader, const hx_key_line *line) {
    return hx_key_numbers(line, &reader->policy.period, 1);
}

static hexa_status take_clock_rate(policy_reader *reader, const hx_key_line *line) {
    return hx_key_numbers(line, &reader->policy.clock_rate, 1);
}

static hexa_status take_top(policy_reader *reader, const hx_key_line *line) {
    double top[3] = {0};
    HX_TRY(hx_key_numbers(line, top, 3));
    reader->policy.top = (hexa_gait_velocity){top[0], top[1], top[2]};
    return HEXA_OK;
}

static hexa_status take_joint(policy_reader *reader, const hx_key_line *line) {
    if (reader->policy.joint_count == HEXA_MAX_GAIT_JOINTS) {
        return hx_key_fail(line, "is given more than HEXA_MAX_GAIT_JOINTS times");
    }
    float values[4] = {0};
    for (int i = 0; i < 4; i++) {
        HX_TRY(read_float(line, i, &values[i]));
    }
    reader->joints[reader->policy.joint_count++] =
        (hexa_policy_joint){values[0], values[1], values[2], values[3]};
    return line->count == 4 ? HEXA_OK : hx_key_fail(line, "has too many values");
}

static hexa_status take_measures(policy_reader *reader, const hx_key_line *line) {
    return append(&reader->measures, line);
}

static hexa_status take_layer(policy_reader *reader, const hx_key_line *line) {
    if (reader->policy.layer_count == HEXA_MAX_POLICY_LAYERS) {
        return hx_key_fail(line, "is given more than HEXA_MAX_POLICY_LAYERS times");
    }
    if (line->count != 2) {
        return hx_key_fail(line, "needs a number of outputs and an activation");
    }
    hexa_policy_layer *layer = &reader->layers[reader->policy.layer_count++];
    int activation = 0;
    HX_TRY(hx_key_integer(line, 0, &layer->output_count));
    HX_TRY(hx_check_within("outputs", layer->output_count, 1, HEXA_MAX_POLICY_WIDTH));
    HX_TRY(find_word(line->values[1], HX_ACTIVATION_WORDS, HX_COUNT_OF(HX_ACTIVATION_WORDS),
                     &activation));
    layer->activation = (hexa_activation)activation;
    return HEXA_OK;
}

static hexa_status take_numbers(const policy_reader *reader, float_list *lists,
                                const hx_key_line *line) {
    int layers = reader->policy.layer_count;
    return layers > 0 ? append(&lists[layers - 1], line) : hx_key_fail(line, "must follow a layer");
}

static hexa_status take_weights(policy_reader *reader, const hx_key_line *line) {
    return take_numbers(reader, reader->weights, line);
}

static hexa_status take_biases(policy_reader *reader, const hx_key_line *line) {
    return take_numbers(reader, reader->biases, line);
}

static hexa_status take_end(policy_reader *reader, const hx_key_line *line) {
    reader->ended = true;
    return hx_key_numbers(line, NULL, 0);
}

static const struct {
    const char *key;
    hexa_status (*take)(policy_reader *reader, const hx_key_line *line);
    bool repeats, optional;
} KEYS[] = {{"end", take_end, false, false},         {"inputs", take_inputs, false, false},
            {"period", take_period, false, false},   {"clock_rate", take_clock_rate, false, false},
            {"top", take_top, false, false},         {"joint", take_joint, true, false},
            {"measures", take_measures, true, true}, {"layer", take_layer, true, false},
            {"weights", take_weights, true, false},  {"biases", take_biases, true, false}};

static hexa_status take_line(void *context, const hx_key_line *line) {
    policy_reader *reader = context;
    for (unsigned i = 0; i < HX_COUNT_OF(KEYS) && !reader->ended; i++) {
        if (hx_text_same(line->key, KEYS[i].key)) {
            bool again = reader->seen >> i & 1U;
            reader->seen |= 1U << i;
            return again && !KEYS[i].repeats ? hx_key_fail(line, "is given twice")
                                             : KEYS[i].take(reader, line);
        }
    }
    return hx_key_fail(line, reader->ended ? "comes after the end" : "is not known");
}

static const hx_keyfile_format FORMAT = {HX_POLICY_FILE_NAME, HX_POLICY_FILE_VERSION, take_line,
                                         MOST_BYTES};

static hexa_status assemble(policy_reader *reader, hexa_policy **made) {
    for (unsigned i = 0; i < HX_COUNT_OF(KEYS); i++) {
        if (!KEYS[i].optional && !(reader->seen >> i & 1U)) {
            const char *reason = i == 0 ? "is missing: the file was cut short" : "is missing";
            return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "key", reason), KEYS[i].key);
        }
    }
    hexa_policy *policy = &reader->policy;
    policy->cookie = HX_COOKIE(hexa_policy);
    policy->joints = reader->joints;
    policy->layers = reader->layers;
    policy->measures = reader->measures.items;
    policy->measure_count = reader->measures.count;
    for (int i = 0; i < policy->layer_count; i++) {
        hexa_policy_layer *layer = &reader->layers[i];
        if (reader->biases[i].count != layer->output_count ||
            reader->weights[i].count != layer->output_count * hx_layer_input_count(policy, i)) {
            return hx_at_index(hx_fail(HEXA_ERROR_FORMAT, "layer",
                                       "needs a bias for each output, and a weight for each "
                                       "output and input"),
                               i);
        }
        layer->weights = reader->weights[i].items;
        layer->biases = reader->biases[i].items;
    }
    return hexa_policy_copy(policy, made);
}

static hexa_status finish(policy_reader *reader, hexa_status status, const char *name,
                          hexa_policy **policy) {
    status = status == HEXA_OK ? hx_in_file(assemble(reader, policy), name, 0) : status;
    hx_free(reader->measures.items);
    for (int i = 0; i < HEXA_MAX_POLICY_LAYERS; i++) {
        hx_free(reader->weights[i].items);
        hx_free(reader->biases[i].items);
    }
    return status;
}

hexa_status hexa_policy_load(const char *path, hexa_policy **policy) {
    HX_REQUIRE(path);
    HX_REQUIRE(policy);
    policy_reader reader = {0};
    return finish(&reader, hx_keyfile_read(&FORMAT, path, &reader), path, policy);
}

hexa_status hexa_policy_parse(const void *bytes, size_t size, const char *name,
                              hexa_policy **policy) {
    HX_REQUIRE(bytes);
    HX_REQUIRE(policy);
    policy_reader reader = {0};
    name = name ? name : "policy";
    return finish(&reader, hx_keyfile_parse(&FORMAT, bytes, size, name, &reader), name, policy);
}
