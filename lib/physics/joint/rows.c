#include "physics/joint/rows.h"

#include "base/scalar.h"

#define LEAST_GRADIENT 1e-9
#define LEAST_GAIN 1e-15    // N s/m: a weaker row does nothing, and its compliance may overflow
#define STOP_ADVANTAGE 1e4  // a hard stop is this much stiffer than a drive that presses on it
#define SURE_SPEED 1e-3     // m/s or rad/s, by which a joint that will need a stop outruns it
#define LANDED_FRACTION 0.1 // of a substep's travel: a smaller gap counts as touching

// Field by field, since a whole struct would be zeroed first.
HX_INLINE void set_row(hx_row *row, hexa_vec3 axis, hx_force_law law, hx_row_role role,
                       bool angular) {
    row->axis = axis;
    row->law = law;
    row->force = 0;
    row->role = role;
    row->side = 0;
    row->angular = angular;
    row->yields = false;
}

// The law is in the coordinate's units, and is rescaled to a unit axis. With no gain it takes the
// joint's own. Returns the row, or null if the coordinate cannot change.
HX_INLINE hx_row *add(hx_rows *rows, const hx_coordinate *c, hx_row_role role, hx_force_law law) {
    double square = hexa_vec3_dot(c->gradient, c->gradient);
    if (square < LEAST_GRADIENT * LEAST_GRADIENT) {
        return NULL;
    }
    double scale = fabs(square - 1) < 1e-15 ? 1 : sqrt(square);
    double inverse = scale == 1 ? 1 : 1 / scale;
    double gain = law.gain > 0 ? hx_min(law.gain * square, 1 / HX_LEAST_COMPLIANCE) : rows->gain;
    hx_row *row = &rows->items[rows->count++];
    set_row(row, hx_frame_rotate(rows->axes, hexa_vec3_scale(c->gradient, inverse)),
            (hx_force_law){law.speed * inverse, gain, law.lower * scale, law.upper * scale}, role,
            c->angular);
    return row;
}

static hx_force_law within(double speed, double gain, double max_force) {
    return (hx_force_law){speed, gain, -max_force, max_force};
}

// A short substep must not close at once what a long one has left, so this goes by the longer.
static double implicit_gain(const hx_rows *rows, double spring, double damper) {
    return rows->pace->recent * spring + damper;
}

static void add_spring(hx_rows *rows, hx_coordinate c, hx_row_role role, hx_spring s) {
    double gain = implicit_gain(rows, s.spring, s.damper);
    if (gain > LEAST_GAIN && s.max_force > 0) {
        double velocity = (s.spring * s.error + s.damper * s.velocity) / gain - c.drift;
        add(rows, &c, role, within(velocity, gain, s.max_force));
    }
}

// It starts out pushing if the joint is already too fast for it.
HX_INLINE void add_stop(hx_rows *rows, hx_coordinate c, hx_row_role role, double velocity,
                        double gain) {
    hx_row *row = add(rows, &c, role, (hx_force_law){velocity - c.drift, gain, 0, HEXA_UNLIMITED});
    if (row) {
        row->side = c.rate + c.drift < velocity - SURE_SPEED ? 0 : -1;
    }
}

void hx_rows_lock(hx_rows *rows, hx_coordinate c, double value) {
    add(rows, &c, HX_ROW_LOCK,
        within(rows->mend_rate * (value - c.value) - c.drift, 0, HEXA_UNLIMITED));
}

void hx_rows_pin(hx_rows *rows, const hexa_vec3 *gap, const hexa_vec3 *drift) {
    hexa_vec3 speed = hexa_vec3_scale(hexa_vec3_add_scaled(*drift, *gap, rows->mend_rate), -1);
    hx_row *row = rows->items + rows->count;
    set_row(&row[0], (hexa_vec3){1, 0, 0}, within(speed.x, rows->gain, HEXA_UNLIMITED), HX_ROW_LOCK,
            false);
    set_row(&row[1], (hexa_vec3){0, 1, 0}, within(speed.y, rows->gain, HEXA_UNLIMITED), HX_ROW_LOCK,
            false);
    set_row(&row[2], (hexa_vec3){0, 0, 1}, within(speed.z, rows->gain, HEXA_UNLIMITED), HX_ROW_LOCK,
            false);
    rows->count += 3;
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
HX_INLINE void add_floor(hx_rows *rows, hx_coordinate c, double lower, double lower_rate,
                         const hexa_joint_stop *stop, double *impact) {
    c.drift = hx_min(c.drift, 0) - lower_rate; // a forecast never loosens a limit
    double gap = c.value - lower;
    double velocity = -closing_speed(gap, rows->error_reduction, rows->pace);
    double gain = 0;
    hx_row_role role = HX_ROW_HARD_STOP;
    if (hx_stop_is_soft(stop)) {
        role = HX_ROW_SPRING;
        gain = hx_max(implicit_gain(rows, stop->spring, stop->damper), LEAST_GAIN);
        velocity = gap > 0 ? velocity : -gap * stop->spring / gain;
    } else if (stop->bounce > 0) {
        double back = rebound(rows, gap, c.rate + c.drift, stop->bounce, impact);
        velocity = back > 0 ? hx_max(velocity, back) : velocity;
    }
    add_stop(rows, c, role, velocity, gain);
}

void hx_rows_floor(hx_rows *rows, const hx_coordinate *c, double lower, double lower_rate,
                   const hexa_joint_stop *stop, double *impact) {
    add_floor(rows, *c, lower, lower_rate, stop, impact);
}

void hx_rows_range(hx_rows *rows, const hx_coordinate *c, double lower, double upper,
                   const hexa_joint_stop *stop, double impact[2]) {
    if (lower == upper && hx_stop_is_soft(stop)) {
        add_spring(rows, *c, HX_ROW_SPRING,
                   (hx_spring){stop->spring, stop->damper, lower - c->value, 0, HEXA_UNLIMITED});
        return;
    }
    if (lower == upper) {
        hx_rows_lock(rows, *c, lower);
        return;
    }
    if (lower > -HEXA_UNLIMITED) {
        add_floor(rows, *c, lower, 0, stop, &impact[0]);
    }
    if (upper < HEXA_UNLIMITED) {
        add_floor(rows, hx_coordinate_negate(*c), -upper, 0, stop, &impact[1]);
    }
}

void hx_rows_spring(hx_rows *rows, hx_coordinate c, hx_spring spring) {
    add_spring(rows, c, HX_ROW_DRIVE, spring);
}

void hx_rows_motor(hx_rows *rows, hx_coordinate c, double velocity, double max_force) {
    if (max_force > 0) {
        add(rows, &c, HX_ROW_DRIVE, within(velocity - c.drift, 0, max_force));
    }
}

void hx_rows_force(hx_rows *rows, hx_coordinate c, double force) {
    if (force != 0) {
        add(rows, &c, HX_ROW_DRIVE, (hx_force_law){0, 0, force, force});
    }
}

void hx_rows_resist(hx_rows *rows, hx_coordinate c, double damping, double friction) {
    add_spring(rows, c, HX_ROW_LOSS, (hx_spring){.damper = damping, .max_force = HEXA_UNLIMITED});
    if (friction > 0) {
        add(rows, &c, HX_ROW_LOSS, within(-c.drift, 0, friction));
    }
}

// The speed at which a drive, alone and unopposed, would leave a stop.
static double retreat(const hx_row *drive, const hx_row *stop) {
    bool related = drive->role == HX_ROW_DRIVE && drive->angular == stop->angular;
    return related ? drive->law.speed * hexa_vec3_dot(drive->axis, stop->axis) : 0;
}

static void yield_to_stop(hx_rows *rows, const hx_row *stop) {
    double total = 0;
    for (int i = 0; i < rows->count; i++) {
        total += retreat(&rows->items[i], stop);
    }
    if (total >= stop->law.speed) {
        return;
    }
    for (int i = 0; i < rows->count; i++) {
        hx_row *row = &rows->items[i];
        if (row->role == HX_ROW_DRIVE && row->angular == stop->angular &&
            fabs(hexa_vec3_dot(row->axis, stop->axis)) > 0.01) {
            row->law.gain = hx_min(row->law.gain, stop->law.gain / STOP_ADVANTAGE);
            row->yields = true;
        }
    }
}

void hx_rows_yield_to_stops(hx_rows *rows) {
    bool driven = false;
    for (int i = 0; i < rows->count; i++) {
        driven |= rows->items[i].role == HX_ROW_DRIVE;
    }
    for (int i = 0; driven && i < rows->count; i++) {
        if (rows->items[i].role == HX_ROW_HARD_STOP) {
            yield_to_stop(rows, &rows->items[i]);
        }
    }
}
