// Meshes: finding them, reading them and fitting shapes to them.
#include <stdio.h>
#include <string.h>

#include "io/urdf/urdf_sample.h"

#define TORSO "<box size=\"0.2 0.1 0.04\"/>"

static const hexa_vec3 TORSO_SIZE = {0.2, 0.1, 0.04};

TestSuite(urdf_mesh, .fini = sample_clean_up);

static const char *with_torso(const char *name, const char *scale) {
    char mesh[1200];
    (void)snprintf(mesh, sizeof mesh, "<mesh filename='%s' scale='%s'/>", name, scale);
    return sample_with(TORSO, mesh);
}

static const char *file_with_torso(const char *name, const char *scale) {
    return scratch_text("my robots/bot/urdf/bot.urdf", with_torso(name, scale));
}

static void write_stl(const char *relative, hexa_vec3 size) {
    hx_buffer stl = sample_binary_stl(size);
    scratch_bytes(relative, stl.data, stl.size);
}

static void assert_torso_fitted(const hexa_model *model) {
    hexa_multibody_def def;
    assert_ok(hexa_model_get_multibody_def(model, &def));
    const hexa_shape_def *box = &def.links[0].shapes[0];
    hexa_vec3 size = hexa_quat_rotate(box->pose.rotation, box->geometry.size);
    assert_equal(box->geometry.kind, HEXA_GEOMETRY_BOX);
    assert_vec3_near(((hexa_vec3){fabs(size.x), fabs(size.y), fabs(size.z)}), TORSO_SIZE, 1e-6);
    assert_equal(sample_notes(model, "fitted"), 1);
}

Test(urdf_mesh, is_found_however_its_path_is_written) {
    write_stl("my robots/bot/meshes/Torso é.STL", TORSO_SIZE);
    char absolute[1100];
    (void)snprintf(absolute, sizeof absolute, "file://%s",
                   scratch_path("my robots/bot/meshes/Torso é.STL"));
    const char *const names[] = {"package://bot/meshes/Torso é.STL",
                                 "package://renamed_since/meshes//Torso%20é.STL",
                                 "../meshes/Torso é.STL",
                                 "..\\MESHES\\torso é.stl",
                                 "C:\\Users\\me\\bot\\meshes\\Torso é.STL",
                                 "$(find bot)/meshes/Torso é.STL",
                                 absolute};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        assert_torso_fitted(sample_load(file_with_torso(names[i], "1 1 1"), NULL));
    }
    hexa_urdf_def def = hexa_urdf_def_default();
    def.mesh_folder = scratch_path("my robots/bot/meshes");
    assert_torso_fitted(sample_parse(with_torso("x/Torso é.STL", "1 1 1"), &def));
}

Test(urdf_mesh, may_be_scaled_mirrored_or_lack_its_millimetre_scale) {
    write_stl("my robots/bot/urdf/mm.stl", hexa_vec3_scale(TORSO_SIZE, 1000));
    assert_torso_fitted(sample_load(file_with_torso("mm.stl", "0.001 -0.001 0.001"), NULL));
    const hexa_model *model = sample_load(file_with_torso("mm.stl", "1 1 1"), NULL);
    assert_torso_fitted(model);
    assert_equal(sample_notes(model, "millimetres"), 1);
}

static hx_buffer corners_as_text(const char *start, const char *before, const char *end) {
    hx_buffer text = {0};
    hx_buffer_text(&text, start);
    for (int i = 0; i < 8; i++) {
        hx_buffer_printf(&text, "%s %s0.1 %s5e-2 %s0.02\r\n", before, i & 1 ? "-" : "",
                         i & 2 ? "-" : "", i & 4 ? "-" : "");
    }
    hx_buffer_text(&text, end);
    return text;
}

static bool supply(void *context, const char *name, const void **bytes, size_t *size) {
    const hx_buffer *mesh = context;
    *bytes = mesh->data;
    *size = mesh->size;
    return strncmp(name, "host:", 5) == 0;
}

static hexa_urdf_def supplying(hx_buffer *mesh) {
    hexa_urdf_def def = hexa_urdf_def_default();
    def.read_mesh = supply;
    def.context = mesh;
    return def;
}

Test(urdf_mesh, comes_from_a_callback_as_binary_or_ascii) {
    hx_buffer mesh = sample_binary_stl(TORSO_SIZE);
    hexa_urdf_def def = supplying(&mesh);
    assert_torso_fitted(sample_parse(with_torso("host:torso.stl", "1 1 1"), &def));
    mesh = corners_as_text("SOLID my torso\r\n", "  VERTEX", "ENDSOLID");
    assert_torso_fitted(sample_parse(with_torso("host:torso.stl", "1 1 1"), &def));
    hx_buffer_free(&mesh);
}

Test(urdf_mesh, a_foot_is_the_far_end_of_a_mesh) {
    hx_buffer mesh = sample_binary_stl((hexa_vec3){0.01, 0.01, 0.12});
    hexa_urdf_def def = supplying(&mesh);
    const hexa_model *model =
        sample_parse(sample_with(SAMPLE_TIBIA, "<mesh filename='host:tibia.stl'/>"), &def);
    hexa_model_leg leg;
    assert_ok(hexa_model_get_leg(model, 3, &leg));
    assert_vec3_near(leg.foot, ((hexa_vec3){0, 0, leg.foot_radius - 0.12}), 1e-6);
    assert_walks_every_way(model, 6);
}

#ifdef HEXA_HAS_ASSIMP
Test(urdf_mesh, may_be_obj) {
    hx_buffer mesh = corners_as_text("mtllib none.mtl\n", "v", "f 1 2 4 3\nf 5 6 8 7");
    hexa_urdf_def def = supplying(&mesh);
    assert_torso_fitted(sample_parse(with_torso("host:torso.obj", "1 1 1"), &def));
    hx_buffer_free(&mesh);
}

// The unit and the node's matrix together leave the corners as they are written.
Test(urdf_mesh, may_be_dae_with_a_unit_and_a_node_matrix) {
    hx_buffer mesh = corners_as_text(
        "<COLLADA version='1.4.1'><asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='a' count='24'>",
        "",
        "</float_array><technique_common><accessor source='#a' count='8' stride='3'>"
        "<param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='4'><input semantic='VERTEX' source='#v' offset='0'/>"
        "<p>0 1 3 0 3 2 4 5 7 4 7 6</p></triangles></mesh></geometry></library_geometries>"
        "<library_visual_scenes><visual_scene id='s'><node id='n'>"
        "<matrix>100 0 0 0 0 100 0 0 0 0 100 0 0 0 0 1</matrix><instance_geometry url='#g'/>"
        "</node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    hexa_urdf_def def = supplying(&mesh);
    assert_torso_fitted(sample_parse(with_torso("host:torso.dae", "1 1 1"), &def));
    mesh.size /= 2;
    const char *text = with_torso("host:torso.dae", "1 1 1");
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_parse(text, strlen(text), NULL, &def, &model), HEXA_ERROR_FORMAT,
                 "torso.dae");
    hx_buffer_free(&mesh);
}
#endif

static void assert_mesh_refused(const char *name, hexa_status status, const char *cause) {
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(file_with_torso(name, "1 1 1"), NULL, &model), status, cause);
    assert_contains(hexa_error_message(), name);
    assert_contains(hexa_error_last()->file, "bot.urdf");
    assert_equal(hexa_error_last()->line, sample_line_of(sample_text(), TORSO));
}

Test(urdf_mesh, one_that_is_missing_or_lies_is_refused_at_the_line_that_names_it) {
    assert_mesh_refused("package://bot/none.stl", HEXA_ERROR_IO, "not found");
    hx_buffer stl = sample_binary_stl(TORSO_SIZE);
    scratch_bytes("my robots/bot/urdf/cut.stl", stl.data, stl.size - 60);
    assert_mesh_refused("cut.stl", HEXA_ERROR_FORMAT, "does not match its size");
    scratch_bytes("my robots/bot/urdf/other.ply", stl.data, stl.size);
    assert_mesh_refused("other.ply", HEXA_ERROR_FORMAT, "is not STL");
    memset(stl.data + 96, 0xFF, 4);
    scratch_bytes("my robots/bot/urdf/nan.stl", stl.data, stl.size);
    assert_mesh_refused("nan.stl", HEXA_ERROR_FORMAT, "NaN");
    memset(stl.data + 80, 0xFF, 4);
    scratch_bytes("my robots/bot/urdf/liar.stl", stl.data, stl.size);
    assert_mesh_refused("liar.stl", HEXA_ERROR_FORMAT, "does not match its size");
}

Test(urdf_mesh, a_fault_in_ascii_has_the_meshs_own_line) {
    scratch_text("my robots/bot/urdf/a.stl", "solid\nvertex 0 0 0\nvertex 0 nan 0\nendsolid");
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(file_with_torso("a.stl", "1 1 1"), NULL, &model), HEXA_ERROR_FORMAT,
                 "a.stl:3:");
}

Test(urdf_mesh, a_missing_visual_does_no_harm_and_memory_opens_no_file) {
    sample_parse(sample_with("</link>", "<visual><geometry><mesh filename='none.dae'/></geometry>"
                                        "</visual></link>"),
                 NULL);
    write_stl("torso.stl", TORSO_SIZE);
    const char *text = with_torso(scratch_path("torso.stl"), "1 1 1");
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_parse(text, strlen(text), NULL, NULL, &model), HEXA_ERROR_IO, "mesh");
}

Test(urdf_mesh, a_dense_mesh_named_over_and_over_meets_a_limit) {
    hx_buffer mesh = {0};
    hx_buffer_text(&mesh, "solid\n");
    for (int i = 0; i < 16 * 16 * 16; i++) {
        hx_buffer_printf(&mesh, "vertex %de-3 %de-3 %de-3\n", i % 16, i / 16 % 16, i / 256);
    }
    hx_buffer_text(&mesh, "endsolid");
    hx_buffer text = {0};
    hx_buffer_text(&text, "<robot><link name='a'>");
    for (int i = 0; i < 2000; i++) {
        hx_buffer_text(&text,
                       "<collision><geometry><mesh filename='host:a.stl'/></geometry></collision>");
    }
    hx_buffer_text(&text, "</link></robot>");
    hexa_urdf_def def = supplying(&mesh);
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_parse(text.data, text.size, NULL, &def, &model), HEXA_ERROR_LIMIT,
                 "points");
    hx_buffer_free(&text);
    hx_buffer_free(&mesh);
}

Test(urdf_mesh, one_that_is_the_whole_robot_is_left_out) {
    hx_buffer mesh = sample_binary_stl((hexa_vec3){0.9, 0.9, 0.3});
    hexa_urdf_def def = supplying(&mesh);
    const char *whole = "<mesh filename='host:all.stl'/>";
    const hexa_model *model = sample_parse(sample_with(SAMPLE_TIBIA, whole, TORSO, whole), &def);
    assert_equal(sample_notes(model, "whole robot"), 7);
    assert_holds_command(model, (hexa_gait_velocity){0.03, 0, 0}, 6, 0.05);
}
