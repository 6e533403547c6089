// Drawing through a host's callbacks, any of which may be missing.
#ifndef HEXA_BASE_DRAW_H
#define HEXA_BASE_DRAW_H

#include <hexa/draw.h>

hexa_status hx_check_draw(const hexa_draw *draw);

static inline bool hx_draws(const hexa_draw *draw, hexa_draw_layer layer) {
    return (draw->layers & (unsigned)layer) != 0;
}

void hx_draw_solid(const hexa_draw *draw, const hexa_draw_solid *solid);
void hx_draw_point(const hexa_draw *draw, hexa_vec3 position, uint32_t rgb);
void hx_draw_line(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, uint32_t rgb);
void hx_draw_stroke(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, double width,
                    hexa_color color);
void hx_draw_strip(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal,
                   double width, hexa_color color);

// x, y and z in red, green and blue.
void hx_draw_frame(const hexa_draw *draw, hexa_pose frame);

// The path of the point `centre + spoke` as it turns about `axis` from one angle to another.
void hx_draw_arc(const hexa_draw *draw, hexa_vec3 centre, hexa_vec3 axis, hexa_vec3 spoke,
                 double from, double to, uint32_t rgb);

#endif
