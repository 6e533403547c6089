// A host that uses ODE itself, with its own handlers and its own start and close, beside libhexa.
#include <hexa/hexa.h>
#include <ode/ode.h>

static int messages;

static void count_message(int number, const char *format, va_list arguments) {
    (void)number;
    (void)format;
    (void)arguments;
    messages++;
}

// A pendulum, so that ODE's stepper is at work for libhexa too.
static hexa_status make_world(hexa_world **world, hexa_body_id *bob) {
    hexa_world_def def = hexa_world_def_default();
    def.stepper = HEXA_STEPPER_EXACT;
    hexa_body_def body = hexa_body_def_default();
    body.pose = hexa_pose_at(1, 0, 0);
    hexa_status status = hexa_world_create(&def, world);
    status = status == HEXA_OK ? hexa_body_create(*world, &body, bob) : status;
    hexa_joint_def joint = hexa_joint_def_make(HEXA_JOINT_BALL, HEXA_BODY_WORLD, *bob,
                                               hexa_vec3_make(0, 0, 0), hexa_vec3_make(1, 0, 0));
    return status == HEXA_OK ? hexa_joint_create(*world, &joint, NULL) : status;
}

int main(void) {
    dSetMessageHandler(count_message);
    dInitODE2(0);
    dWorldID own = dWorldCreate();
    dBodyID stone = dBodyCreate(own);
    dWorldSetGravity(own, 0, 0, -10);

    hexa_world *world = NULL;
    hexa_body_id bob = {{0, 0, 0}};
    bool sound = make_world(&world, &bob) == HEXA_OK;
    for (int step = 0; step < 50; step++) {
        sound = sound && dWorldStep(own, 0.01) && hexa_world_step(world, 0.01) == HEXA_OK;
    }
    dMessage(0, "the host's own");
    sound = sound && messages == 1 && fabs(dBodyGetLinearVel(stone)[2] + 5) < 1e-9;
    dWorldDestroy(own);
    dCloseODE();

    hexa_pose pose = hexa_pose_identity();
    sound = sound && hexa_world_step(world, 0.1) == HEXA_OK &&
            hexa_body_get_pose(world, bob, &pose) == HEXA_OK;
    hexa_world_destroy(world);
    return sound && pose.position.z < -0.9 && fabs(hexa_vec3_length(pose.position) - 1) < 0.01 ? 0
                                                                                               : 1;
}
