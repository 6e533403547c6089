// What MJCF has no words for goes in <custom><numeric> elements of these names.
#ifndef HEXA_IO_MJCF_CUSTOM_H
#define HEXA_IO_MJCF_CUSTOM_H

#define HX_MJCF_VERSION "hexa.version"      // of these elements: 1
#define HX_MJCF_FACES_X "hexa.faces_x"      // 1 for a legged robot that walks along its base's +x
#define HX_MJCF_MAX_SPEED "hexa.max_speed." // and a joint's name

#endif
