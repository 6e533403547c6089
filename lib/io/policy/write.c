// Writes a policy as a file of its own, or as C.
#include <hexa/policy_file.h>

#include "base/check.h"
#include "io/file.h"
#include "io/keyfile.h"
#include "io/number.h"
#include "io/policy/words.h"
#include "io/text.h"

#define FLOAT_DIGITS 9 // which read back to the same bits
#define ON_A_LINE 6

static void write_floats(hx_buffer *out, const char *key, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        hx_buffer_printf(out, "%s %s%s", i % ON_A_LINE ? "" : key,
                         hx_number_format_as((double)values[i], 'g', FLOAT_DIGITS).text,
                         i + 1 == count || (i + 1) % ON_A_LINE == 0 ? "\n" : "");
    }
}

static hexa_status write_policy(hx_buffer *out, const hexa_policy *policy) {
    HX_TRY(hexa_policy_check(policy));
    hx_buffer_printf(out, "%s %d\ninputs", HX_POLICY_FILE_NAME, HX_POLICY_FILE_VERSION);
    for (unsigned i = 0; i < HX_INPUT_KINDS; i++) {
        if (policy->inputs >> i & 1U) {
            hx_buffer_printf(out, " %s", HX_INPUT_WORDS[i]);
        }
    }
    hx_buffer_text(out, "\n");
    hx_key_write(out, "period", &policy->period, 1);
    hx_key_write(out, "clock_rate", &policy->clock_rate, 1);
    hx_key_write(out, "top", (const double[]){policy->top.vx, policy->top.vy, policy->top.wz}, 3);
    hx_buffer_text(out, "\n# joint: stand, scale, lower, upper\n");
    for (const hexa_policy_joint *j = policy->joints; j < policy->joints + policy->joint_count;
         j++) {
        write_floats(out, "joint", (const float[]){j->stand, j->scale, j->lower, j->upper}, 4);
    }
    hx_buffer_text(out, "\n");
    write_floats(out, "measures", policy->measures, policy->measure_count);
    for (int i = 0; i < policy->layer_count; i++) {
        const hexa_policy_layer *layer = &policy->layers[i];
        int inputs = hx_layer_input_count(policy, i);
        hx_buffer_printf(out, "\nlayer %d %s\n", layer->output_count,
                         HX_ACTIVATION_WORDS[layer->activation]);
        for (ptrdiff_t k = 0; k < layer->output_count; k++) {
            write_floats(out, "weights", layer->weights + k * inputs, inputs);
        }
        write_floats(out, "biases", layer->biases, layer->output_count);
    }
    hx_buffer_text(out, "end\n");
    return HEXA_OK;
}

static hexa_status save(hx_buffer *out, hexa_status status, const char *path) {
    status = status == HEXA_OK ? hx_file_write(path, out) : status;
    hx_buffer_free(out);
    return status;
}

hexa_status hexa_policy_save(const hexa_policy *policy, const char *path) {
    HX_REQUIRE(path);
    hx_buffer out = {0};
    return save(&out, write_policy(&out, policy), path);
}

hexa_status hexa_policy_format(const hexa_policy *policy, char *text, size_t capacity,
                               size_t *length) {
    hx_buffer out = {0};
    hexa_status status = write_policy(&out, policy);
    status = status == HEXA_OK ? hx_buffer_copy_out(&out, text, capacity, length) : status;
    hx_buffer_free(&out);
    return status;
}

static void emit_floats(hx_buffer *out, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        hx_buffer_printf(out, "%s%sf,", i % ON_A_LINE ? " " : "\n    ",
                         hx_number_format_as((double)values[i], 'e', FLOAT_DIGITS - 1).text);
    }
}

static void emit_layers(hx_buffer *out, const hexa_policy *policy, const char *name) {
    for (int i = 0; i < policy->layer_count; i++) {
        const hexa_policy_layer *layer = &policy->layers[i];
        hx_buffer_printf(out, "static const float %s_weights_%d[] = {", name, i);
        emit_floats(out, layer->weights, layer->output_count * hx_layer_input_count(policy, i));
        hx_buffer_printf(out, "\n};\n\nstatic const float %s_biases_%d[] = {", name, i);
        emit_floats(out, layer->biases, layer->output_count);
        hx_buffer_text(out, "\n};\n\n");
    }
    hx_buffer_printf(out, "static const hexa_policy_layer %s_layers[] = {\n", name);
    for (int i = 0; i < policy->layer_count; i++) {
        const hexa_policy_layer *layer = &policy->layers[i];
        hx_buffer_printf(out, "    {%d, (hexa_activation)%d, %s_weights_%d, %s_biases_%d}, // %s\n",
                         layer->output_count, layer->activation, name, i, name, i,
                         HX_ACTIVATION_WORDS[layer->activation]);
    }
    hx_buffer_text(out, "};\n\n");
}

// Firmware has no model to check it against, so the measures are left out.
static hexa_status emit_policy(hx_buffer *out, const hexa_policy *policy, const char *name) {
    HX_TRY(hexa_policy_check(policy));
    HX_TRY(hx_check_identifier("name", name));
    hx_buffer_text(out, "// A policy, written by libhexa. Run it with hexa_policy_step().\n"
                        "#include <hexa/policy.h>\n\n");
    emit_layers(out, policy, name);
    hx_buffer_printf(out, "static const hexa_policy_joint %s_joints[] = {", name);
    for (const hexa_policy_joint *j = policy->joints; j < policy->joints + policy->joint_count;
         j++) {
        hx_buffer_text(out, " {");
        emit_floats(out, (const float[]){j->stand, j->scale, j->lower, j->upper}, 4);
        hx_buffer_text(out, "},");
    }
    hx_buffer_printf(out,
                     "\n};\n\nconst hexa_policy %s = {\n    .cookie = HEXA_COOKIE(hexa_policy),\n"
                     "    .inputs = %u,\n    .period = %s,\n    .clock_rate = %s,\n"
                     "    .top = {%s, %s, %s},\n    .joint_count = %d,\n    .joints = %s_joints,\n"
                     "    .layer_count = %d,\n    .layers = %s_layers,\n};\n",
                     name, policy->inputs, hx_number_format(policy->period).text,
                     hx_number_format(policy->clock_rate).text,
                     hx_number_format(policy->top.vx).text, hx_number_format(policy->top.vy).text,
                     hx_number_format(policy->top.wz).text, policy->joint_count, name,
                     policy->layer_count, name);
    return HEXA_OK;
}

hexa_status hexa_policy_save_c(const hexa_policy *policy, const char *name, const char *path) {
    HX_REQUIRE(path);
    hx_buffer out = {0};
    return save(&out, emit_policy(&out, policy, name), path);
}
