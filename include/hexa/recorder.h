/** @file
 * The recorder: keeps what is drawn, frame by frame, and saves it as an animated glTF file that any
 * 3D viewer plays. It needs no graphics. */
#ifndef HEXA_RECORDER_H
#define HEXA_RECORDER_H

#include <hexa/draw.h>
#include <hexa/id.h>

/** A recording. Its memory grows with what moves, by 44 bytes a solid and frame. */
typedef struct hexa_recorder hexa_recorder;

/** Describes a recorder. */
typedef struct hexa_recorder_def {
    uint32_t cookie; ///< Set by hexa_recorder_def_default().
    unsigned layers; ///< The hexa_draw_layer bits to record. Default: a draw's, and visuals.
    double radius;   ///< Of what is watched, m. It sizes lines, points and the floor. Default 1.
} hexa_recorder_def;

/** The defaults. */
HEXA_API hexa_recorder_def hexa_recorder_def_default(void);

/** Makes a recorder with no frames. */
HEXA_API hexa_status hexa_recorder_create(const hexa_recorder_def *def, hexa_recorder **recorder);

/** Frees it. Null is ignored. */
HEXA_API void hexa_recorder_destroy(hexa_recorder *recorder);

/** Adds a frame of a world, at the world's time. */
HEXA_API hexa_status hexa_recorder_add_world(hexa_recorder *recorder, const hexa_world *world);

/** Begins a frame at `time`, s, which may not go back. Draw anything with `draw`, and then end it.
 */
HEXA_API hexa_status hexa_recorder_begin_frame(hexa_recorder *recorder, double time,
                                               hexa_draw *draw);

/** Ends the frame. Once memory has run out, the recorder refuses more frames and saving. */
HEXA_API hexa_status hexa_recorder_end_frame(hexa_recorder *recorder);

/** Saves the frames so far as binary glTF 2.0, a .glb file, whose scene is called `name`. */
HEXA_API hexa_status hexa_recorder_save(const hexa_recorder *recorder, const char *name,
                                        const char *path);

#endif
