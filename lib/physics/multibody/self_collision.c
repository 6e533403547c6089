// Which of a multibody's own links may collide.
#include "physics/multibody/multibody.h"

#include "physics/world.h"

static bool shapes_overlap(hx_shape *a, hx_shape *b) {
    return !a->sensor && !b->sensor && hx_bounds_overlap(&a->bounds, &b->bounds) &&
           hx_overlaps(hx_shape_placed(a), hx_shape_placed(b));
}

static bool links_overlap(const hx_body *a, const hx_body *b) {
    for (int i = 0; i < a->shapes.count; i++) {
        for (int k = 0; k < b->shapes.count; k++) {
            if (shapes_overlap(a->shapes.items[i], b->shapes.items[k])) {
                return true;
            }
        }
    }
    return false;
}

void hx_multibody_pair_links(hx_multibody *multibody) {
    for (int second = 1; second < multibody->link_count; second++) {
        for (int first = 0; first < second; first++) {
            if (first != multibody->joints[second - 1].parent &&
                !links_overlap(multibody->links[first], multibody->links[second])) {
                HX_PUT(multibody->self_pairs, ((hx_link_pair){first, second}));
            }
        }
    }
}
