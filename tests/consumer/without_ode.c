// A gait that follows a route by its own odometry: the pure cores alone, linked with no ODE.
#include <hexa/follower.h>
#include <hexa/gait.h>

static bool walk(hexa_gait *gait, hexa_follower *follower, hexa_gait_state *state) {
    hexa_follower_command command;
    hexa_odometry at = state->odometry;
    hexa_pose pose = {{at.x, at.y, 0}, hexa_quat_from_rpy(0, 0, at.yaw)};
    return hexa_follower_step(follower, pose, state->velocity.vx, 1, 0.02, &command) == HEXA_OK &&
           hexa_gait_set_velocity(gait, (hexa_gait_velocity){command.velocity.x, command.velocity.y,
                                                             command.yaw_rate}) == HEXA_OK &&
           hexa_gait_step(gait, 0.02, NULL) == HEXA_OK &&
           hexa_gait_get_state(gait, state) == HEXA_OK;
}

int main(void) {
    const hexa_vec3 waypoints[] = {{0, 0, 0}, {1, 0, 0}};
    hexa_route_def route_def = hexa_route_def_default();
    hexa_follower_def follower_def = hexa_follower_def_default();
    hexa_gait_def gait_def = hexa_gait_def_default();
    hexa_route *route = NULL;
    hexa_follower *follower = NULL;
    hexa_gait *gait = NULL;
    route_def.waypoints = waypoints;
    route_def.point_count = 2;
    bool sound = hexa_route_create(&route_def, &route) == HEXA_OK;
    follower_def.car.route = route;
    follower_def.car.top_speed = 0.05;
    sound = sound && hexa_follower_create(&follower_def, &follower) == HEXA_OK &&
            hexa_gait_create(&gait_def, &gait) == HEXA_OK;

    hexa_gait_state state = {0};
    for (int tick = 0; sound && tick < 1500; tick++) {
        sound = walk(gait, follower, &state);
    }
    hexa_gait_destroy(gait);
    hexa_follower_destroy(follower);
    hexa_route_destroy(route);
    return sound && fabs(state.odometry.x - 1) < 0.06 ? 0 : 1;
}
