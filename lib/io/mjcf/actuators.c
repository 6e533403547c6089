// Actuators, as the servos of their joints. MuJoCo's force is gain * control + bias, where the bias
// may fall with the joint's angle and speed.
#include <string.h>

#include "base/scalar.h"
#include "io/mjcf/read.h"
#include "io/text.h"

enum {
    PARAMETERS = 10
};

typedef struct gain_and_bias {
    double gain[PARAMETERS];
    double bias[PARAMETERS]; // a constant, and the factors of angle and speed
    bool biased;
} gain_and_bias;

// MuJoCo marks a damping ratio by a positive factor of speed.
static hexa_status read_position_servo(const hx_xml *element, gain_and_bias *law) {
    double kv = -law->bias[2];
    HX_TRY(hx_xml_non_negative(element, "kp", &law->gain[0]));
    HX_TRY(hx_xml_non_negative(element, "kv", &kv));
    law->bias[1] = -law->gain[0];
    law->bias[2] = -kv;
    law->biased = true;
    return hx_xml_non_negative(element, "dampratio", &law->bias[2]);
}

// Each layer changes the law that those under it gave, whatever kind of actuator they are for.
static hexa_status read_law(const hx_mjcf_layer *layer, gain_and_bias *law) {
    if (!layer) {
        return HEXA_OK;
    }
    HX_TRY(read_law(layer->under, law));
    const hx_xml *element = layer->element;
    if (hx_is_among(element->name, "position intvelocity")) {
        return read_position_servo(element, law);
    }
    if (hx_xml_is(element, "motor")) {
        *law = (gain_and_bias){.gain = {1}};
        return HEXA_OK;
    }
    if (hx_xml_is(element, "velocity")) {
        HX_TRY(hx_xml_non_negative(element, "kv", &law->gain[0]));
        *law =
            (gain_and_bias){.gain = {law->gain[0]}, .bias = {0, 0, -law->gain[0]}, .biased = true};
        return HEXA_OK;
    }
    const char *bias_type = hx_xml_attribute(element, "biastype");
    law->biased = bias_type ? strcmp(bias_type, "affine") == 0 : law->biased;
    HX_TRY(hx_xml_number_list(element, "gainprm", law->gain, 1, PARAMETERS));
    return hx_xml_number_list(element, "biasprm", law->bias, 1, PARAMETERS);
}

static hexa_status read_most_force(const hx_mjcf_layer *layer, const gain_and_bias *law,
                                   double *most) {
    double forces[2];
    double controls[2];
    HX_TRY(hx_mjcf_range(layer, "forcelimited", "forcerange", forces));
    HX_TRY(hx_mjcf_range(layer, "ctrllimited", "ctrlrange", controls));
    double commanded = fabs(law->gain[0]) * hx_max(fabs(controls[0]), fabs(controls[1]));
    *most =
        hx_min(law->biased ? HEXA_UNLIMITED : commanded, hx_max(fabs(forces[0]), fabs(forces[1])));
    return HEXA_OK;
}

// Several on one joint add up.
static hexa_status add_actuator(hx_mjcf *mjcf, const hx_xml *element, int index) {
    hx_draft_joint *joint = &mjcf->draft->joints[index];
    hx_mjcf_joint *own = &mjcf->joints[index];
    hx_mjcf_layer layer;
    gain_and_bias law = {.gain = {1}};
    double gear[6] = {1};
    double most = 0;
    HX_TRY(hx_mjcf_layers(mjcf, element, HX_MJCF_ACTUATOR, mjcf->main_class, &layer));
    HX_TRY(read_law(&layer, &law));
    HX_TRY(hx_mjcf_numbers(&layer, "gear", gear, 6));
    HX_TRY(read_most_force(&layer, &law, &most));
    double before = own->is_actuated ? joint->servo.max_torque : 0;
    joint->servo.max_torque = hx_min(before + fabs(gear[0]) * most, own->most_force);
    own->is_actuated = true;
    if (law.biased) {
        joint->servo.kp += gear[0] * gear[0] * hx_max(-law.bias[1], 0);
        joint->servo.kd += gear[0] * gear[0] * hx_max(-law.bias[2], 0);
    }
    if (law.biased && law.bias[1] < 0) {
        joint->gains |= HEXA_OVERRIDE_KP | (law.bias[2] > 0 ? 0U : HEXA_OVERRIDE_KD);
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_read_actuators(hx_mjcf *mjcf) {
    int count = 0;
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "actuator", at));) {
        HX_TRY(hx_xml_check_count(at, "actuators", ++count));
        const char *name = hx_xml_attribute(at, "joint");
        int joint = hx_mjcf_find_joint(mjcf, name ? name : hx_xml_attribute(at, "jointinparent"));
        bool read =
            joint >= 0 && hx_is_among(at->name, "general motor position velocity intvelocity");
        HX_TRY(read ? add_actuator(mjcf, at, joint)
                    : hx_mjcf_note(mjcf, HEXA_NOTE_GAINS, at,
                                   "actuator that is no motor or servo of a joint left out"));
    }
    return HEXA_OK;
}
