// Each link's mass. A stated mass is used unless it is a placeholder, and a stated centre and
// inertia only if they are physically possible.
#include <hexa/world.h>

#include "base/check.h"
#include "base/frame.h"
#include "base/scalar.h"
#include "collision/bounds.h"
#include "model/extent.h"
#include "model/mend.h"
#include "physics/def_checks.h"

#define DENSITY 400.0    // of shapes, in a file with no masses at all, kg/m^3
#define LEAST_SHARE 1e-4 // of the robot's mass, in a moving link
#define LUMP_RADIUS 0.05 // of a mass with no shape, in the mechanism's lengths

// A robot under both of these has masses that nobody measured.
#define PLACEHOLDER_MASS 0.05    // kg
#define PLACEHOLDER_DENSITY 50.0 // over its shapes, kg/m^3

typedef struct shape_run {
    const hexa_shape_def *shapes;
    int count;
} shape_run;

static bool is_positive_definite(const hexa_inertia *i) {
    double margin = 1e-7 * (i->xx + i->yy + i->zz);
    hexa_inertia less = {i->xx - margin, i->yy - margin, i->zz - margin, i->xy, i->xz, i->yz};
    return less.xx > 0 && less.xx * less.yy > less.xy * less.xy &&
           hx_inertia_determinant(&less) > 0;
}

// Moments obey the triangle inequality if the second moments of mass, trace / 2 - I, are not
// negative. The slack lets a flat plate's rounded figures pass.
static bool is_possible(const hexa_inertia *i) {
    double half = 0.505 * (i->xx + i->yy + i->zz);
    hexa_inertia second = {half - i->xx, half - i->yy, half - i->zz, -i->xy, -i->xz, -i->yz};
    return is_positive_definite(i) && is_positive_definite(&second);
}

static hx_bounds bound_shapes(shape_run run) {
    return hx_shapes_bounds(run.shapes, run.count, hexa_pose_identity());
}

static shape_run shapes_of_body(const hx_mending *mending, int body) {
    return (shape_run){mending->shapes[body], mending->mechanism->links[body].shape_count};
}

static bool lies_outside(const hx_bounds *bounds, hexa_vec3 point) {
    hx_bounds grown = *bounds;
    hx_bounds_add(&grown, point);
    hexa_vec3 growth = hexa_vec3_sub(hx_bounds_size(&grown), hx_bounds_size(bounds));
    return hexa_vec3_length(growth) > 0.25 * hx_bounds_longest(bounds);
}

// At unit density.
static hexa_status weigh_shapes(const hx_mending *mending, shape_run run, hexa_mass *sum) {
    hexa_geometry lump = hexa_geometry_sphere(LUMP_RADIUS * mending->length);
    HX_TRY(hexa_mass_from_geometry(&lump, 1, sum));
    for (int k = 0; k < run.count; k++) {
        hexa_mass part;
        HX_TRY(hexa_mass_from_geometry(&run.shapes[k].geometry, 1, &part));
        part = hexa_mass_transform(part, run.shapes[k].pose);
        *sum = k == 0 ? part : hexa_mass_add(*sum, part);
    }
    return HEXA_OK;
}

// A needle or a speck has an inertia too near singular to simulate, so it is rounded out a little.
static hexa_status spread_over(const hx_mending *mending, shape_run run, double kilograms,
                               hexa_mass *mass) {
    HX_TRY(weigh_shapes(mending, run, mass));
    *mass = hexa_mass_scale(*mass, kilograms / mass->mass);
    mass->mass = kilograms;
    double least = kilograms * hx_square(0.002 * mending->length);
    mass->inertia.xx += least;
    mass->inertia.yy += least;
    mass->inertia.zz += least;
    return HEXA_OK;
}

// Why an inertia must be recomputed, or null. It is judged by the RMS distance of its mass.
static const char *find_fault(const hx_mending *mending, const hexa_mass *mass, shape_run own,
                              const hx_bounds *body) {
    const hexa_inertia *inertia = &mass->inertia;
    if (mending->def->inertia == HEXA_INERTIA_SHAPES) {
        return "recomputed from the shapes, as asked";
    }
    if (mending->def->inertia == HEXA_INERTIA_KEEP && is_positive_definite(inertia)) {
        return NULL;
    }
    if (!is_possible(inertia)) {
        return "zero or impossible, so recomputed from the shapes";
    }
    if (mending->faithful) {
        return NULL;
    }
    hx_bounds shapes = bound_shapes(own);
    double spread = sqrt((inertia->xx + inertia->yy + inertia->zz) / (2 * mass->mass));
    double size = hx_max(hx_bounds_longest(body), 0.25 * mending->length);
    bool fits = spread < 1.25 * size && spread > 0.01 * hx_bounds_longest(&shapes);
    return fits ? NULL : "out of scale with the link, so recomputed from the shapes";
}

static hexa_status mend_stated(hx_mending *mending, const hx_draft_node *node,
                               const hx_bounds *body, hexa_mass *mass) {
    shape_run own = {mending->shapes[node->body] + node->first_shape, node->shape_count};
    hexa_mass solid;
    // With no shape of its own, it stands for its whole body unless it is a small part of that.
    bool main = mass->mass > 0.5 * mending->mechanism->links[node->body].mass.mass;
    HX_TRY(spread_over(mending, own.count || !main ? own : shapes_of_body(mending, node->body),
                       mass->mass, &solid));
    if (own.count > 0 && mending->def->inertia != HEXA_INERTIA_KEEP &&
        lies_outside(body, mass->center)) {
        mass->center = solid.center;
        hx_note(mending->mechanism, HEXA_NOTE_INERTIA, node->link->label,
                "centre of mass moved into the shapes");
    }
    const char *fault = find_fault(mending, mass, own, body);
    if (fault) {
        mass->inertia = solid.inertia;
        hx_note(mending->mechanism, HEXA_NOTE_INERTIA, node->link->label, fault);
    }
    return HEXA_OK;
}

static hexa_status check_override(const hexa_mass *mass) {
    HX_TRY(hx_check_positive("mass.mass", mass->mass));
    HX_TRY(hx_check_vec3("mass.center", mass->center));
    return hx_check(is_positive_definite(&mass->inertia), "mass.inertia",
                    "must be positive definite", mass->inertia.xx);
}

static hexa_status apply_overrides(hx_mending *mending, bool *trusted) {
    for (int i = 0; i < mending->def->mass_count; i++) {
        const hexa_mass_override *override = &mending->def->masses[i];
        int node = 0;
        HX_TRY(hx_find_node(mending, "mass override", override->link, &node));
        HX_TRY(hx_with_name(check_override(&override->mass), override->link));
        mending->nodes[node].link->mass = override->mass;
        trusted[node] = true;
    }
    return HEXA_OK;
}

static hexa_status merge_stated(hx_mending *mending, int body, const hx_bounds *joints,
                                const bool *trusted) {
    // A link can have material about its shapes and between its joints.
    hx_bounds shapes = bound_shapes(shapes_of_body(mending, body));
    hx_bounds bounds = hx_bounds_join(&shapes, joints);
    hexa_mass sum = {0};
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        if (node->body == body && node->link->mass.mass > 0) {
            hexa_mass mass = hexa_mass_transform(node->link->mass, node->in_body);
            HX_TRY(trusted[i] ? HEXA_OK : mend_stated(mending, node, &bounds, &mass));
            sum = sum.mass > 0 ? hexa_mass_add(sum, mass) : mass;
        }
    }
    mending->mechanism->links[body].mass = sum;
    return HEXA_OK;
}

// Links that are fixed together need only be possible as a whole.
static hexa_status merge_faithfully(hx_mending *mending, int body, const bool *trusted) {
    hexa_mass sum = {0};
    bool overridden = false;
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        if (node->body == body) {
            sum = hexa_mass_add(sum, hexa_mass_transform(node->link->mass, node->in_body));
            overridden = overridden || trusted[i];
        }
    }
    shape_run run = shapes_of_body(mending, body);
    const char *fault = find_fault(mending, &sum, run, NULL);
    if (hx_check_mass(&sum) != HEXA_OK || (fault && !overridden)) {
        hexa_mass solid;
        HX_TRY(spread_over(mending, run, sum.mass, &solid));
        sum.inertia = solid.inertia;
        hx_note(mending->mechanism, HEXA_NOTE_INERTIA, mending->mechanism->link_labels[body],
                fault ? fault : "too small to simulate, so recomputed from the shapes");
    }
    mending->mechanism->links[body].mass = sum;
    return HEXA_OK;
}

// With no mass stated, a walker's base weighs as much as all the rest, and any other link next to
// nothing.
static hexa_status make_up(hx_mending *mending, int body, double stated_total) {
    hexa_mechanism *mechanism = mending->mechanism;
    hexa_mass *mass = &mechanism->links[body].mass;
    shape_run run = shapes_of_body(mending, body);
    if (body == 0 && mechanism->fixed_base && (stated_total > 0 || run.count == 0)) {
        return spread_over(mending, run, HEXA_MIN_MASS, mass); // it never moves, so needs none
    }
    HX_TRY(weigh_shapes(mending, run, mass));
    double share = mending->faithful ? LEAST_SHARE : body == 0 ? 1 : 10 * LEAST_SHARE;
    double kilograms =
        hx_max(stated_total > 0 ? share * stated_total : DENSITY * mass->mass, HEXA_MIN_MASS);
    hx_note_value(mechanism, HEXA_NOTE_INERTIA, mechanism->link_labels[body], "no mass, so given",
                  kilograms, "kg");
    return spread_over(mending, run, kilograms, mass);
}

static double sum_stated(hx_mending *mending) {
    hexa_mechanism *mechanism = mending->mechanism;
    for (int body = 0; body < mechanism->link_count; body++) {
        mechanism->links[body].mass.mass = 0;
    }
    double total = 0;
    for (int i = 0; i < mending->node_count; i++) {
        mechanism->links[mending->nodes[i].body].mass.mass += mending->nodes[i].link->mass.mass;
        total += mending->nodes[i].link->mass.mass;
    }
    return total;
}

static hexa_status drop_placeholders(hx_mending *mending) {
    double total = sum_stated(mending);
    if (total == 0 || total >= PLACEHOLDER_MASS || mending->def->mass_count > 0 ||
        mending->draft->was_saved) {
        return HEXA_OK;
    }
    double volume = 0;
    for (int body = 0; body < mending->mechanism->link_count; body++) {
        hexa_mass solid;
        HX_TRY(weigh_shapes(mending, shapes_of_body(mending, body), &solid));
        volume += mending->mechanism->links[body].mass.mass > 0 ? solid.mass : 0;
    }
    if (total < PLACEHOLDER_DENSITY * volume) {
        hx_note_value(mending->mechanism, HEXA_NOTE_INERTIA, HX_WHOLE_ROBOT,
                      "masses taken for placeholders and left out; they came to", total, "kg");
        for (int i = 0; i < mending->node_count; i++) {
            mending->nodes[i].link->mass = (hexa_mass){0};
        }
    }
    return HEXA_OK;
}

static void scale_to_total(hexa_mechanism *mechanism, double total) {
    double factor = total / hx_mechanism_mass(mechanism);
    for (int body = 0; body < mechanism->link_count; body++) {
        hexa_mass *mass = &mechanism->links[body].mass;
        *mass = hexa_mass_scale(*mass, hx_max(factor, 1.001 * HEXA_MIN_MASS / mass->mass));
    }
}

hexa_status hx_mend_masses(hx_mending *mending, const hx_bounds *joint_bounds) {
    hexa_mechanism *mechanism = mending->mechanism;
    bool *trusted;
    HX_ALLOCATE(&mending->scratch, trusted, mending->node_count);
    HX_TRY(drop_placeholders(mending));
    HX_TRY(apply_overrides(mending, trusted));
    double total = sum_stated(mending);
    for (int body = 0; body < mechanism->link_count; body++) {
        double own = mechanism->links[body].mass.mass;
        if (mending->faithful ? own < HEXA_MIN_MASS : own <= LEAST_SHARE * total) {
            HX_TRY(make_up(mending, body, total));
        } else {
            HX_TRY(mending->faithful ? merge_faithfully(mending, body, trusted)
                                     : merge_stated(mending, body, &joint_bounds[body], trusted));
        }
    }
    if (mending->def->mass_given) {
        scale_to_total(mechanism, mending->def->mass);
    }
    double mass = hx_mechanism_mass(mechanism);
    return mass <= HX_MAX_ROBOT_MASS ? HEXA_OK
                                     : hx_fail_value(HEXA_ERROR_FORMAT, "the robot",
                                                     "must weigh at most a million kg", mass);
}
