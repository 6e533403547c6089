#include "physics/joint/rows.h"

#include "base/scalar.h"

#define LEAST_GRADIENT 1e-9
#define LEAST_GAIN 1e-15    // N s/m: a weaker row does nothing, and its compliance may overflow
#define STOP_ADVANTAGE 1e4  // a hard stop is this much stiffer than a drive that presses on it
#define LANDED_FRACTION 0.1 // of a substep's travel: a smaller gap counts as touching

// `row` is in the coordinate's units, and is rescaled to a unit axis.
static void add(hx_rows *rows, hx_coordinate c, hx_row row) {
    double scale = hexa_vec3_length(c.gradient);
    if (scale < LEAST_GRADIENT) {
        return;
    }
    row.angular = c.angular;
    row.axis = hexa_vec3_scale(c.gradient, 1 / scale);
    row.velocity /= scale;
    row.compliance = row.compliance > 0
                         ? hx_max(row.compliance / (scale * scale), HX_LEAST_COMPLIANCE)
                         : rows->compliance;
    row.max_force *= scale;
    rows->items[rows->count++] = row;
}

// A row of the joint's own compliance.
static void add_hard(hx_rows *rows, hx_coordinate c, hx_row_role role, double velocity,
                     double max_force) {
    add(rows, c, (hx_row){.role = role, .velocity = velocity, .max_force = max_force});
}

static void add_spring(hx_rows *rows, hx_coordinate c, hx_row_role role, hx_spring s) {
    double gain = rows->h * s.spring + s.damper;
    if (gain > LEAST_GAIN && s.max_force > 0) {
        double velocity = (s.spring * s.error + s.damper * s.velocity) / gain - c.drift;
        add(rows, c,
            (hx_row){.role = role,
                     .velocity = velocity,
                     .compliance = 1 / gain,
                     .max_force = s.max_force});
    }
}

void hx_rows_lock(hx_rows *rows, hx_coordinate c, double value) {
    double mend = rows->error_reduction * (value - c.value) / rows->h;
    add_hard(rows, c, HX_ROW_HOLD, mend - c.drift, HEXA_UNLIMITED);
}

// A joint lands on its limit in one substep and rebounds in the next, so it never turns back short
// of it. Gives the speed of the rebound, or 0.
static double rebound(const hx_rows *rows, double gap, double rate, double bounce, double *impact) {
    double approach = -rate > rows->bounce_speed && gap + rows->h * rate < 0 ? -rate : 0;
    double struck = *impact > 0 ? *impact : approach;
    bool landed = gap < LANDED_FRACTION * rows->h * struck;
    *impact = landed ? 0 : approach;
    return landed ? bounce * struck : 0;
}

// The row is there even while the limit is far off, and then allows just the speed that closes the
// gap. So no blow within the substep can carry the joint through.
void hx_rows_floor(hx_rows *rows, hx_coordinate c, double lower, double lower_rate,
                   const hexa_joint_stop *stop, double *impact) {
    c.drift = hx_min(c.drift, 0) - lower_rate; // a forecast never loosens a limit
    double gap = c.value - lower;
    double velocity = -gap / rows->h;
    if (hx_stop_is_soft(stop)) {
        double gain = hx_max(rows->h * stop->spring + stop->damper, LEAST_GAIN);
        add(rows, c,
            (hx_row){.role = HX_ROW_SOFT_STOP,
                     .velocity = (gap > 0 ? velocity : -gap * stop->spring / gain) - c.drift,
                     .compliance = 1 / gain,
                     .max_force = HEXA_UNLIMITED});
        return;
    }
    if (gap < 0) {
        velocity *= rows->error_reduction;
    }
    double back = stop->bounce > 0 ? rebound(rows, gap, c.rate + c.drift, stop->bounce, impact) : 0;
    if (back > 0) {
        velocity = hx_max(velocity, back);
    }
    add_hard(rows, c, HX_ROW_HARD_STOP, velocity - c.drift, HEXA_UNLIMITED);
}

void hx_rows_range(hx_rows *rows, hx_coordinate c, double lower, double upper,
                   const hexa_joint_stop *stop, double impact[2]) {
    if (lower == upper && hx_stop_is_soft(stop)) {
        add_spring(rows, c, HX_ROW_HOLD,
                   (hx_spring){stop->spring, stop->damper, lower - c.value, 0, HEXA_UNLIMITED});
        return;
    }
    if (lower == upper) {
        hx_rows_lock(rows, c, lower);
        return;
    }
    if (lower > -HEXA_UNLIMITED) {
        hx_rows_floor(rows, c, lower, 0, stop, &impact[0]);
    }
    if (upper < HEXA_UNLIMITED) {
        hx_rows_floor(rows, hx_coordinate_negate(c), -upper, 0, stop, &impact[1]);
    }
}

void hx_rows_spring(hx_rows *rows, hx_coordinate c, hx_spring spring) {
    add_spring(rows, c, HX_ROW_DRIVE, spring);
}

void hx_rows_motor(hx_rows *rows, hx_coordinate c, double velocity, double max_force) {
    if (max_force > 0) {
        add_hard(rows, c, HX_ROW_DRIVE, velocity - c.drift, max_force);
    }
}

void hx_rows_resist(hx_rows *rows, hx_coordinate c, double damping, double friction) {
    add_spring(rows, c, HX_ROW_HOLD, (hx_spring){.damper = damping, .max_force = HEXA_UNLIMITED});
    if (friction > 0) {
        add_hard(rows, c, HX_ROW_HOLD, -c.drift, friction);
    }
}

// The speed at which a drive, alone and unopposed, would leave a stop.
static double retreat(const hx_row *drive, const hx_row *stop) {
    bool related = drive->role == HX_ROW_DRIVE && drive->angular == stop->angular;
    return related ? drive->velocity * hexa_vec3_dot(drive->axis, stop->axis) : 0;
}

static void yield_to_stop(hx_rows *rows, const hx_row *stop) {
    double total = 0;
    for (int i = 0; i < rows->count; i++) {
        total += retreat(&rows->items[i], stop);
    }
    if (total >= stop->velocity) {
        return;
    }
    for (int i = 0; i < rows->count; i++) {
        hx_row *row = &rows->items[i];
        if (row->role == HX_ROW_DRIVE && row->angular == stop->angular &&
            fabs(hexa_vec3_dot(row->axis, stop->axis)) > 0.01) {
            row->compliance = hx_max(row->compliance, STOP_ADVANTAGE * stop->compliance);
        }
    }
}

void hx_rows_yield_to_stops(hx_rows *rows) {
    for (int i = 0; i < rows->count; i++) {
        if (rows->items[i].role == HX_ROW_HARD_STOP) {
            yield_to_stop(rows, &rows->items[i]);
        }
    }
}
