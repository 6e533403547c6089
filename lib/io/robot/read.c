// A model from a robot file. What the file leaves out is the reference robot's, scaled to its size.
#include "io/robot/read.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"

static const hx_keyfile_format FORMAT = {"hexa-robot", 1, hx_robot_file_take, 0};

static hexa_status fail_at(const hx_robot_file *file, long line, const char *key,
                           const char *reason) {
    return hx_in_file(hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "key", reason), key), file->path,
                      line);
}

// Four are a quadruped's if they are on both sides.
static bool lists_left_side(const hx_robot_file *file) {
    const hexa_hip *hips = file->def.hips;
    int count = file->hip_count;
    return count == 2 || count == 3 ||
           (count == 4 && !(hips[2].position.y < 0 && hips[3].position.y < 0));
}

static hexa_status complete_hips(hx_robot_file *file) {
    int count = file->hip_count;
    if (lists_left_side(file)) {
        file->def.leg_count = 2 * count;
        for (int left = 0, right = 2 * count - 1; left < count; left++, right--) {
            hexa_hip hip = file->def.hips[left];
            if (hip.position.y < 0) {
                return fail_at(file, file->hip_lines[left], "hip",
                               "is on the right: list the left side alone, or both sides");
            }
            file->def.hips[right] =
                (hexa_hip){{hip.position.x, -hip.position.y, hip.position.z}, -hip.heading};
            file->hip_lines[right] = file->hip_lines[left];
        }
    } else if (hx_is_leg_count(count)) {
        file->def.leg_count = count;
    } else if (count != 0) {
        return fail_at(file, file->hip_lines[count - 1], "hip",
                       "must come 4, 6 or 8 times, or 2 to 4 for the left side alone");
    }
    return HEXA_OK;
}

static hexa_status check_segments(hx_robot_file *file) {
    if (file->segment_count > 0 && file->segment_count < HEXA_MIN_LEG_JOINTS) {
        return fail_at(file, file->segment_line, "segment", "must come 2 to 6 times");
    }
    file->def.segment_count =
        file->segment_count > 0 ? file->segment_count : file->def.segment_count;
    if (file->values_per_key && file->values_per_key != file->def.segment_count) {
        return fail_at(file, file->values_line, NULL, "needs one value, or one for each segment");
    }
    return HEXA_OK;
}

static double total_mass(const hexa_model_def *def) {
    double mass = def->torso_mass;
    for (int j = 0; j < def->segment_count; j++) {
        mass += def->leg_count * def->segments[j].mass;
    }
    return mass;
}

static double leg_length(const hexa_model_def *def) {
    double length = 0;
    for (int j = 1; j < def->segment_count; j++) {
        length += def->segments[j].length;
    }
    return length;
}

// Dynamic similarity: torques go with weight times length, and times with the root of length.
static void scale_defaults(hx_robot_file *file) {
    const hexa_model_def reference = hexa_model_def_default();
    hexa_model_def *def = &file->def;
    double size = leg_length(def) / leg_length(&reference);
    double weight = total_mass(def) / total_mass(&reference);
    unsigned given = file->given;
    def->link_radius *= given & HX_KEY_LINK_RADIUS ? 1 : size;
    def->foot_radius *= given & HX_KEY_FOOT_RADIUS ? 1 : size;
    def->material.stiffness *= given & HX_KEY_CONTACT ? 1 : weight / size;
    def->material.damping *= given & HX_KEY_CONTACT ? 1 : weight / sqrt(size);
    for (int j = 0; j < def->segment_count; j++) {
        hexa_servo *servo = &def->segments[j].servo;
        servo->kp *= given & HX_KEY_KP ? 1 : weight * size;
        servo->kd *=
            given & HX_KEY_KD ? 1 : servo->kp / reference.segments[0].servo.kp * sqrt(size);
        servo->max_torque *= given & HX_KEY_MAX_TORQUE ? 1 : weight * size;
        servo->max_speed /= given & HX_KEY_MAX_SPEED ? 1 : sqrt(size);
    }
}

static void note_defaults(hexa_model *model, const hx_robot_file *file) {
    const hexa_servo *servo = &file->def.segments[0].servo;
    if (!(file->given & HX_KEY_MAX_TORQUE)) {
        hx_note_value(&model->mechanism, HEXA_NOTE_LIMITS, HX_WHOLE_ROBOT, "no max_torque, so",
                      servo->max_torque, "N m");
    }
    if (!(file->given & HX_KEY_MAX_SPEED)) {
        hx_note_value(&model->mechanism, HEXA_NOTE_LIMITS, HX_WHOLE_ROBOT, "no max_speed, so",
                      servo->max_speed, "rad/s");
    }
    if (!(file->given & HX_KEY_KP)) {
        hx_note_value(&model->mechanism, HEXA_NOTE_GAINS, HX_WHOLE_ROBOT, "kp", servo->kp,
                      "N m/rad");
    }
    if (!(file->given & HX_KEY_KD)) {
        hx_note_value(&model->mechanism, HEXA_NOTE_GAINS, HX_WHOLE_ROBOT, "kd", servo->kd,
                      "N m s/rad");
    }
}

static hexa_status wire_joint(hx_robot_file *file, int leg, int segment) {
    const hx_wiring *wiring = &file->wiring[leg][segment];
    if (leg >= file->def.leg_count || segment >= file->def.segment_count) {
        return wiring->line ? fail_at(file, wiring->line, "servo", "wires no joint of this robot")
                            : HEXA_OK;
    }
    int joint = file->def.servo_map.count++;
    hexa_servo_output *output = &file->def.servo_map.servos[joint];
    *output = file->output;
    output->channel = wiring->line ? wiring->channel : joint;
    output->sign = wiring->line ? wiring->sign : 1;
    output->offset = wiring->line ? wiring->offset : (double)NAN;
    return HEXA_OK;
}

static hexa_status wire(hx_robot_file *file) {
    file->def.servo_map.count = 0;
    for (int i = 0; i < HEXA_MAX_GAIT_JOINTS; i++) {
        HX_TRY(wire_joint(file, i / HEXA_MAX_LEG_JOINTS, i % HEXA_MAX_LEG_JOINTS));
    }
    return HEXA_OK;
}

// The line that wires the joint at fault, or else the one that took its channel.
static long line_of_servo(const hx_robot_file *file, long joint) {
    const hexa_servo_output *servos = file->def.servo_map.servos;
    int segments = file->def.segment_count;
    long line = file->wiring[joint / segments][joint % segments].line;
    for (int other = 0; line == 0 && other < joint; other++) {
        if (servos[other].channel == servos[joint].channel) {
            line = file->wiring[other / segments][other % segments].line;
        }
    }
    return line;
}

static hexa_status place_error(const hx_robot_file *file, hexa_status status) {
    const hexa_error *error = hexa_error_last();
    bool of_servo = error->index >= 0 &&
                    (strcmp(error->field, "servo") == 0 || strcmp(error->field, "channel") == 0 ||
                     strcmp(error->field, "sign") == 0 || strcmp(error->field, "offset") == 0);
    long line = of_servo                              ? line_of_servo(file, error->index)
                : strcmp(error->field, "hips") == 0   ? file->hip_lines[error->index]
                : strcmp(error->field, "stance") == 0 ? file->stance_line
                                                      : file->segment_line;
    return hx_in_file(status, file->path, line);
}

static hexa_status build(hexa_model *model, const void *context) {
    const hx_robot_file *file = context;
    HX_TRY(hx_arena_copy_text(&model->mechanism.arena, file->name, &model->info.name));
    note_defaults(model, file);
    hexa_status status = hx_model_build(model, &file->def, true);
    return status == HEXA_OK ? status : place_error(file, status);
}

// A length without a unit is in metres. One that is absurd for the robot's mass was meant as
// millimetres.
static hexa_status check_bare_length(const hx_robot_file *file) {
    const double least_density = 0.02; // kg/m^3
    double length = file->bare_length;
    if (length < 1 || total_mass(&file->def) > least_density * length * length * length) {
        return HEXA_OK;
    }
    return hx_in_file(
        hx_fail_value(HEXA_ERROR_FORMAT, "a length with no unit",
                      "is in metres, which is far too long for the robot's mass: write mm after it",
                      length),
        file->path, file->bare_length_line);
}

static hx_robot_file start(const char *path) {
    return (hx_robot_file){.path = path,
                           .name = "robot",
                           .def = hexa_model_def_default(),
                           .output = hexa_servo_output_pulse(0)};
}

static void scale_masses(hexa_model_def *def, double factor) {
    def->torso_mass *= factor;
    for (int j = 0; j < def->segment_count; j++) {
        def->segments[j].mass *= factor;
    }
}

static hexa_status finish(hx_robot_file *file, double mass, hexa_model **model) {
    HX_TRY(complete_hips(file));
    HX_TRY(check_segments(file));
    scale_masses(&file->def, mass > 0 ? mass / total_mass(&file->def) : 1);
    HX_TRY(check_bare_length(file));
    HX_TRY(wire(file));
    file->def.servo_map_given = file->given & HX_KEY_WIRING;
    scale_defaults(file);
    return hx_model_make(build, file, model);
}

hexa_status hexa_model_load(const char *path, hexa_model **model) {
    HX_REQUIRE(path);
    hx_robot_file file = start(path);
    HX_TRY(hx_keyfile_read(&FORMAT, path, &file));
    return finish(&file, 0, model);
}

hexa_status hx_robot_file_parse(const void *bytes, size_t size, const char *name, double mass,
                                hexa_model **model) {
    hx_robot_file file = start(name);
    HX_TRY(hx_keyfile_parse(&FORMAT, bytes, size, name, &file));
    return finish(&file, mass, model);
}

hexa_status hexa_model_parse(const void *bytes, size_t size, const char *name, hexa_model **model) {
    HX_REQUIRE(bytes);
    return hx_robot_file_parse(bytes, size, name, 0, model);
}
