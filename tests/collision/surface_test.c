// Searching a mesh or a heightfield: nothing is missed, and the work follows what is found.
#include "collision/surface.h"

#include "collision/terrain.h"

typedef struct counting_search {
    hx_surface_search search;
    int *boxes;
    int visits, found;
} counting_search;

static double count_box(const hx_surface_search *search, const hx_bounds *bounds) {
    (void)bounds;
    ++*((const counting_search *)search)->boxes;
    return 0;
}

static void count_triangle(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    counting_search *count = (counting_search *)search;
    hx_bounds bounds = hx_bounds_of_points(triangle->corners, 3);
    count->visits++;
    count->found += hx_bounds_overlap(&bounds, &search->region);
}

static double ripple(const void *context, double x, double y) {
    (void)context;
    return 0.3 * sin(3 * x) * cos(2 * y);
}

static int count_by_brute_force(const hexa_geometry *mesh, const hx_bounds *region) {
    int count = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        hx_bounds bounds = hx_bounds_of_points(hx_mesh_triangle(mesh, i).corners, 3);
        count += hx_bounds_overlap(&bounds, region);
    }
    return count;
}

Test(surface_search, its_work_grows_with_the_triangles_that_can_touch_and_not_with_the_rest) {
    uint64_t seed = 4;
    for (int cells = 25; cells <= 200; cells *= 2) {
        terrain ground = terrain_make(4, 4.0 / cells, ripple, NULL);
        hexa_world *world = scene_wakeful(VEC_ZERO);
        hexa_shape_def defs[2];
        hx_geometry surfaces[2];
        for (int form = 0; form < 2; form++) {
            hexa_shape_id shape =
                terrain_add(world, &ground, (terrain_form)form, hexa_pose_identity());
            assert_ok(hexa_shape_get_def(world, shape, &defs[form]));
            assert_ok(hx_geometry_copy(&defs[form].geometry, &surfaces[form]));
        }
        for (int i = 0; i < 20; i++) {
            hexa_vec3 center = random_vec3(&seed, 1.5);
            center.z = ripple(NULL, center.x, center.y) + 0.7;
            hx_bounds region = hx_bounds_around(center, VEC(0.5, 0.5, 0.55));
            int boxes = 0;
            counting_search count = {{region, 0, count_box, count_triangle}, &boxes, 0, 0};
            hx_search_surface(&surfaces[i % 2], &count.search);
            assert_equal(count.found, count_by_brute_force(&defs[TERRAIN_MESH].geometry, &region));
            assert_below(count.visits + boxes, 3 * count.found + 60);
        }
        hx_geometry_free(&surfaces[0]);
        hx_geometry_free(&surfaces[1]);
        hexa_world_destroy(world);
        terrain_free(&ground);
    }
}
