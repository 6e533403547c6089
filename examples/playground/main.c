// Steer a character over stairs, a rope bridge and a conveyor, and shoot at ragdolls.
#include <hexa/character.h>
#include <hexa/query.h>
#include <stdio.h>

#include "common/example.h"
#include "playground/playground.h"

#define DOLLS 3
#define WALK_SPEED 2.5 // m/s
#define TURN_SPEED 2.5 // rad/s
#define JUMP_SPEED 4.5 // m/s
#define GUN_HEIGHT 1.3 // m
#define GUN_REACH 0.45 // m, from the character's axis
#define RELOAD 0.6     // s, between the script's shots
#define LAST_WAIT 2.0  // s, after its last

typedef struct scene {
    hexa_world *world;
    hexa_character_id character;
    hexa_character_state state;
    ball_gun gun;
    hexa_body_id chests[DOLLS];
    double heading; // rad
    double time, last_shot;
    bool manual;
    bool must_finish; // the run has all the time that it needs
} scene;

// What the player, or the script, asks for.
typedef struct controls {
    double forward, turn; // -1 to 1
    bool jump, fire;
    hexa_vec3 aim; // zero for straight ahead
} controls;

static const example_key keys[] = {
    {"W S", "walk, back"}, {"A D", "turn"}, {"E", "jump"}, {"F", "fire a ball"}, {0}};

static controls read_keys(const example_input *input) {
    return (controls){.forward = (double)input->held['w'] - (double)input->held['s'],
                      .turn = (double)input->held['a'] - (double)input->held['d'],
                      .jump = input->pressed['e'],
                      .fire = input->pressed['f']};
}

static hexa_vec3 place_of(const scene *s, hexa_body_id body) {
    hexa_pose pose;
    example_require(hexa_body_get_pose(s->world, body, &pose));
    return pose.position;
}

static hexa_vec3 shoulder_of(const scene *s) {
    return hexa_vec3_add(s->state.position, (hexa_vec3){0, 0, GUN_HEIGHT});
}

static hexa_vec3 facing_of(const scene *s) {
    return (hexa_vec3){cos(s->heading), sin(s->heading), 0};
}

// It walks to the conveyor, rides that off its end, and then fires at each ragdoll and at the wall.
static controls play_script(const scene *s) {
    controls asked = {.forward = s->state.position.x < BELT_START + 0.5 ? 0.7 : 0};
    int shot = s->gun.shots;
    asked.fire = s->state.position.x > BELT_END && s->state.on_ground &&
                 s->state.position.z < DECK_HEIGHT / 2 && shot <= DOLLS &&
                 s->time > s->last_shot + RELOAD;
    hexa_vec3 target =
        shot < DOLLS ? place_of(s, s->chests[shot]) : (hexa_vec3){TARGET_X + 2, 3, 2};
    asked.aim = hexa_vec3_sub(target, shoulder_of(s));
    return asked;
}

static hexa_status obey(scene *s, const controls *asked, double seconds) {
    s->heading += TURN_SPEED * asked->turn * seconds;
    EXAMPLE_TRY(hexa_character_set_velocity(
        s->world, s->character, hexa_vec3_scale(facing_of(s), WALK_SPEED * asked->forward)));
    if (asked->jump && s->state.on_ground) {
        EXAMPLE_TRY(hexa_character_jump(s->world, s->character, JUMP_SPEED));
    }
    if (!asked->fire) {
        return HEXA_OK;
    }
    hexa_vec3 direction =
        hexa_vec3_length(asked->aim) > 0 ? hexa_vec3_normalize(asked->aim) : facing_of(s);
    s->last_shot = s->time;
    return gun_fire(&s->gun, hexa_vec3_add_scaled(shoulder_of(s), direction, GUN_REACH), direction);
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    scene *s = context;
    controls asked = read_keys(input);
    s->time = time;
    s->manual = s->manual || asked.forward != 0 || asked.turn != 0 || asked.jump || asked.fire;
    s->must_finish = s->must_finish && !input->live;
    if (!s->manual) {
        asked = play_script(s);
    }
    EXAMPLE_TRY(obey(s, &asked, seconds));
    EXAMPLE_TRY(hexa_world_step(s->world, seconds));
    return hexa_character_get_state(s->world, s->character, &s->state);
}

static int count_fallen(const scene *s) {
    int count = 0;
    for (int i = 0; i < DOLLS; i++) {
        count += place_of(s, s->chests[i]).z < 0.7;
    }
    return count;
}

static int count_past_wall(const scene *s) {
    int count = 0;
    for (int i = 0; i < GUN_BALLS; i++) {
        count += place_of(s, s->gun.balls[i]).x > TARGET_X + 2;
    }
    return count;
}

static bool finished(void *context) {
    const scene *s = context;
    return s->gun.shots > DOLLS && s->time > s->last_shot + LAST_WAIT;
}

static const char *failure(void *context) {
    return ((const scene *)context)->must_finish && !finished(context)
               ? "the character did not finish the course"
               : NULL;
}

// The gun, and a spot where it points.
static hexa_status draw(void *context, const hexa_draw *draw) {
    const scene *s = context;
    hexa_vec3 direction = facing_of(s);
    hexa_pose barrel = {hexa_vec3_add_scaled(shoulder_of(s), direction, 0.35),
                        hexa_quat_between((hexa_vec3){0, 0, 1}, direction)};
    hexa_ray_hit hit;
    example_draw_solid(draw, 0, hexa_geometry_cylinder(0.07, 0.4), barrel, 0x263238);
    EXAMPLE_TRY(hexa_world_cast_ray(s->world, barrel.position, direction, 50, NULL, &hit));
    if (hit.found) {
        example_draw_solid(draw, 1, hexa_geometry_sphere(0.03),
                           hexa_pose_make(hit.point, hexa_quat_identity()), 0xFF1744);
    }
    return hexa_world_draw(s->world, draw);
}

static hexa_vec3 focus(void *context) {
    return hexa_vec3_add(((const scene *)context)->state.position, (hexa_vec3){1.5, 0, 0.6});
}

static void status(void *context, char *text, size_t size) {
    const scene *s = context;
    snprintf(text, size, "%s, %s\n%d shots, %d of %d ragdolls down",
             s->manual ? "manual" : "script", s->state.on_ground ? "on the ground" : "in the air",
             s->gun.shots, count_fallen(s), DOLLS);
}

static void trace(void *context, double *row) {
    const hexa_character_state *state = &((const scene *)context)->state;
    row[0] = state->position.x;
    row[1] = state->position.y;
    row[2] = state->position.z;
    row[3] = state->on_ground;
}

static void summarize(void *context, cJSON *summary) {
    const scene *s = context;
    cJSON_AddNumberToObject(summary, "x_m", s->state.position.x);
    cJSON_AddNumberToObject(summary, "shots", s->gun.shots);
    cJSON_AddNumberToObject(summary, "ragdolls_down", count_fallen(s));
    cJSON_AddNumberToObject(summary, "balls_past_wall", count_past_wall(s));
}

static void build(scene *s) {
    const uint32_t shirts[DOLLS] = {0x43A047, 0x8E24AA, 0x00838F};
    hexa_world_def world = hexa_world_def_default();
    hexa_character_def character = hexa_character_def_default();
    example_require(hexa_world_create(&world, &s->world));
    course_build(s->world);
    s->gun = gun_make(s->world);
    for (int i = 0; i < DOLLS; i++) {
        s->chests[i] = ragdoll_add(s->world, (hexa_vec3){TARGET_X, 1.5 * (i - 1), 0}, shirts[i]);
    }
    example_require(hexa_character_create(s->world, &character, &s->character));
    example_require(hexa_character_get_state(s->world, s->character, &s->state));
}

int main(int argc, char **argv) {
    example_options options =
        example_parse(argc, argv, "playground",
                      "Steer a character over stairs, a rope bridge and a conveyor, with a ball "
                      "gun. Until a key is pressed, a script plays.",
                      (example_option[]){{0}});
    scene s = {.must_finish = options.seconds == 0};
    build(&s);
    int exit_status = example_run(
        &options, &(example_scene){.context = &s,
                                   .step_seconds = 0.01,
                                   .seconds = 30,
                                   .step = step,
                                   .finished = finished,
                                   .failure = failure,
                                   .draw = draw,
                                   .view = {.radius = 4.5, .azimuth = -2.1, .elevation = 0.3},
                                   .focus = focus,
                                   .keys = keys,
                                   .status = status,
                                   .trace_columns = "x,y,z,on_ground",
                                   .trace = trace,
                                   .summarize = summarize});
    hexa_world_destroy(s.world);
    return exit_status;
}
