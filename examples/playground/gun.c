#include "playground/playground.h"

#define BALL_RADIUS 0.06 // m
#define BALL_SPEED 80.0  // m/s, which is over three of its own widths in a substep

ball_gun gun_make(hexa_world *world) {
    ball_gun gun = {.world = world};
    hexa_shape_def ball =
        example_shape(hexa_geometry_sphere(BALL_RADIUS), hexa_pose_identity(), 0xE53935);
    ball.material.bounce = 0.3;
    ball.traction.rolling_friction = ball.traction.spinning_friction = 0.01;
    for (int i = 0; i < GUN_BALLS; i++) {
        gun.balls[i] = example_add_body(world, HEXA_BODY_DYNAMIC, hexa_pose_identity());
        example_add_shape(world, gun.balls[i], ball);
        example_require(hexa_body_set_bullet(world, gun.balls[i], true));
        example_require(hexa_body_set_enabled(world, gun.balls[i], false));
    }
    return gun;
}

hexa_status gun_fire(ball_gun *gun, hexa_vec3 muzzle, hexa_vec3 direction) {
    hexa_body_id ball = gun->balls[gun->shots++ % GUN_BALLS];
    hexa_vec3 velocity = hexa_vec3_scale(hexa_vec3_normalize(direction), BALL_SPEED);
    EXAMPLE_TRY(hexa_body_set_pose(gun->world, ball, hexa_pose_make(muzzle, hexa_quat_identity())));
    EXAMPLE_TRY(hexa_body_set_velocity(gun->world, ball, velocity, (hexa_vec3){0, 0, 0}));
    return hexa_body_set_enabled(gun->world, ball, true);
}
