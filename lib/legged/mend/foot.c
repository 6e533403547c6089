// Finding a limb's foot from its shapes, or else from its frames. Names are ignored.
#include "collision/bounds.h"
#include "legged/leg_layout.h"
#include "legged/mend/stages.h"

#define TIP_SHARE 0.97    // of the farthest point's distance: points beyond it make the tip
#define SPHERE_SHARE 0.85 // of that distance: a sphere that reaches it is the foot
#define FOOT_RADIUS 0.03  // in leg lengths, where the file has no sphere

typedef struct limb_end {
    const hx_draft_node *nodes; // all that the last joint carries
    int count;
    hexa_vec3 pivot; // on that joint's axis
} limb_end;

static hexa_vec3 mean_beyond(const hx_cloud *cloud, hexa_vec3 from, double distance) {
    hexa_vec3 sum = {0, 0, 0};
    int count = 0;
    for (int i = 0; i < cloud->count; i++) {
        if (hexa_vec3_distance(cloud->items[i], from) >= distance) {
            sum = hexa_vec3_add(sum, cloud->items[i]);
            count++;
        }
    }
    return hexa_vec3_scale(sum, 1.0 / hx_max(count, 1));
}

static double farthest(const hx_cloud *cloud, hexa_vec3 from) {
    double most = 0;
    for (int i = 0; i < cloud->count; i++) {
        most = hx_max(most, hexa_vec3_distance(cloud->items[i], from));
    }
    return most;
}

// Where the last link starts. One that swings starts at the point of its axis beside its shapes.
// One that spins about its own length, as a wrist does, starts at the joint before.
static hexa_vec3 find_pivot(const hexa_leg_def *leg, const hx_cloud *cloud) {
    const hexa_leg_joint *last = &leg->joints[leg->joint_count - 1];
    hexa_vec3 middle = mean_beyond(cloud, last->anchor, 0);
    hexa_vec3 beside = hx_nearest_on_axis(last->anchor, last->axis, middle);
    double along = 0;
    double across = 0;
    for (int i = 0; i < cloud->count; i++) {
        hexa_vec3 on_axis = hx_nearest_on_axis(last->anchor, last->axis, cloud->items[i]);
        along = hx_max(along, hexa_vec3_distance(on_axis, beside));
        across = hx_max(across, hexa_vec3_distance(on_axis, cloud->items[i]));
    }
    bool swings = hexa_vec3_distance(middle, beside) > 0.25 * across || across > 2 * along + 1e-9;
    return swings ? beside : hx_nearest_on_axis(last->anchor, last->axis, last[-1].anchor);
}

static bool take_far_sphere(const limb_end *end, double reach, hx_leg_candidate *limb) {
    double best = SPHERE_SHARE * reach;
    for (const hx_draft_node *node = end->nodes; node < end->nodes + end->count; node++) {
        for (int k = 0; k < node->link->shape_count; k++) {
            const hx_draft_shape *shape = &node->link->shapes[k];
            hexa_vec3 center = hexa_pose_apply(node->pose, shape->pose.position);
            double distance = hexa_vec3_distance(center, end->pivot);
            double radius = shape->geometry.radius;
            if (shape->geometry.kind == HEXA_GEOMETRY_SPHERE && distance > radius / 2 &&
                distance + radius > best) {
                best = distance + radius;
                limb->def.foot = center;
                limb->def.foot_radius = radius;
            }
        }
    }
    return best > SPHERE_SHARE * reach;
}

// The sphere lies inside the link, and touches its tip.
static void put_sphere_at(hexa_vec3 tip, hexa_vec3 pivot, hx_leg_candidate *limb) {
    limb->def.foot = tip;
    double radius = limb->def.foot_radius = FOOT_RADIUS * hx_leg_length(&limb->def);
    double inset = hx_min(radius, hexa_vec3_distance(pivot, tip) / 2);
    limb->def.foot =
        hexa_vec3_add_scaled(tip, hexa_vec3_normalize(hexa_vec3_sub(pivot, tip)), inset);
}

static void find_by_shapes(limb_end *end, const hx_cloud *cloud, hx_leg_candidate *limb) {
    end->pivot = find_pivot(&limb->def, cloud);
    double reach = farthest(cloud, end->pivot);
    if (take_far_sphere(end, reach, limb)) {
        limb->foot_note = "the far collision sphere, of radius";
        return;
    }
    put_sphere_at(mean_beyond(cloud, end->pivot, TIP_SHARE * reach), end->pivot, limb);
    limb->foot_note = "a sphere put at the far end of the shapes, of radius";
}

static bool find_by_frames(const limb_end *end, hx_leg_candidate *limb) {
    const double least = 1e-4; // m
    const hx_draft_node *last = &end->nodes[0];
    hexa_vec3 origin = last->pose.position;
    hexa_vec3 tip = origin;
    for (int i = 1; i < end->count; i++) {
        hexa_vec3 frame = end->nodes[i].pose.position;
        tip = hexa_vec3_distance(frame, origin) > hexa_vec3_distance(tip, origin) ? frame : tip;
    }
    limb->foot_note = "a sphere put at the farthest frame, of radius";
    if (hexa_vec3_distance(tip, origin) < least) {
        tip = hexa_pose_apply(last->pose, hexa_vec3_scale(last->link->mass.center, 2));
        limb->foot_note = "a sphere put twice as far as the centre of mass, of radius";
    }
    limb->def.foot = tip;
    limb->def.foot_radius = FOOT_RADIUS * hx_leg_length(&limb->def);
    return hexa_vec3_distance(tip, origin) >= least;
}

static hexa_status search_end(hx_mending *mending, hx_leg_candidate *limb, bool *found) {
    int last = limb->nodes[limb->def.joint_count - 1];
    limb_end end = {.nodes = &mending->nodes[last], .count = mending->nodes[last].end - last};
    mending->cloud.count = 0;
    for (const hx_draft_node *node = end.nodes; node < end.nodes + end.count; node++) {
        for (int k = 0; k < node->link->shape_count; k++) {
            HX_TRY(hx_cloud_add(&mending->cloud, &node->link->shapes[k], node->pose));
        }
    }
    *found = mending->cloud.count > 0 || find_by_frames(&end, limb);
    if (mending->cloud.count > 0) {
        find_by_shapes(&end, &mending->cloud, limb);
    }
    return HEXA_OK;
}

hexa_status hx_find_foot(hx_mending *mending, hx_leg_candidate *limb,
                         const hexa_foot_override *placed, bool *found) {
    HX_TRY(search_end(mending, limb, found));
    // A last joint that carries nothing is only the foot's frame.
    while (!placed && !*found && limb->def.joint_count > limb->fewest_joints) {
        limb->def.joint_count--;
        HX_TRY(search_end(mending, limb, found));
    }
    if (placed) {
        int node = 0;
        HX_TRY(hx_find_node(mending, "foot", placed->link, &node));
        limb->def.foot = hexa_pose_apply(mending->nodes[node].pose, placed->center);
        limb->def.foot_radius = placed->radius;
        limb->foot_note = NULL;
        *found = true;
    }
    limb->hip = hx_leg_lay_out(&limb->def, NULL).pivots[0];
    limb->length = hx_leg_length(&limb->def);
    *found = *found && limb->length >= 1e-3;
    return HEXA_OK;
}
