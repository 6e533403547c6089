// The host of a robot's C source, as some release wrote it. It prints the robot as a gait file.
#include <hexa/gait_file.h>
#include <stdio.h>

void robot_configure(hexa_gait_def *gait, hexa_servo_map *map);

int main(void) {
    static char text[16384];
    hexa_gait_def gait;
    hexa_servo_map map;
    robot_configure(&gait, &map);
    hexa_status status = hexa_gait_file_format(&gait, &map, text, sizeof text, NULL);
    puts(status == HEXA_OK ? text : hexa_error_message());
    return status != HEXA_OK;
}
