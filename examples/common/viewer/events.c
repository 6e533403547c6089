// The keyboard and the mouse.
#include <string.h>

#include "common/layers.h"
#include "common/viewer/window.h"

// The scene's code for a key, or 0.
static int scene_key(SDL_Keycode key) {
    switch (key) {
    case SDLK_LEFT:
        return EXAMPLE_KEY_LEFT;
    case SDLK_RIGHT:
        return EXAMPLE_KEY_RIGHT;
    case SDLK_UP:
        return EXAMPLE_KEY_UP;
    case SDLK_DOWN:
        return EXAMPLE_KEY_DOWN;
    default:
        return key > 0 && key < EXAMPLE_KEY_LEFT ? key : 0;
    }
}

// These act again while a key is held. Each of the two returns whether the key was one of its own.
static bool press_repeating_key(scene_viewer *viewer, SDL_Keycode key, viewer_commands *commands) {
    if (key == SDLK_PERIOD) {
        commands->single_steps += viewer->paused;
        viewer->paused = true;
    } else if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS) {
        camera_zoom(&viewer->camera, 1);
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        camera_zoom(&viewer->camera, -1);
    } else {
        return false;
    }
    return true;
}

static bool press_switch(scene_viewer *viewer, SDL_Keysym key, viewer_commands *commands) {
    // The digits go by their place, since some layouts need Shift for them.
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode < SDL_SCANCODE_1 + LAYER_COUNT) {
        viewer->layers ^= NAMED_LAYERS[key.scancode - SDL_SCANCODE_1].bit;
    } else if (key.scancode == SDL_SCANCODE_0) {
        camera_reset(&viewer->camera, viewer->scene, viewer->options->zoom);
    } else if (key.sym == SDLK_v) {
        viewer->layers ^= HEXA_DRAW_VISUALS;
    } else if (key.sym == SDLK_SPACE) {
        viewer->paused = !viewer->paused;
    } else if (key.sym == SDLK_TAB) {
        viewer->help = !viewer->help;
    } else if (key.sym == SDLK_ESCAPE) {
        commands->quit = true;
    } else {
        return false;
    }
    return true;
}

static void press_key(scene_viewer *viewer, const SDL_KeyboardEvent *event, example_input *input,
                      viewer_commands *commands) {
    if (press_repeating_key(viewer, event->keysym.sym, commands) || event->repeat ||
        press_switch(viewer, event->keysym, commands)) {
        return;
    }
    int key = scene_key(event->keysym.sym);
    viewer->keys_down[key] = input->pressed[key] = input->held[key] = key != 0;
}

static void aim_mouse(const scene_viewer *viewer, int x, int y, example_mouse *mouse) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(viewer->window, &width, &height);
    camera_view view = camera_look(&viewer->camera);
    mouse->origin = view.eye;
    mouse->direction =
        camera_ray(&view, (x + 0.5) * view.width / width, (y + 0.5) * view.height / height);
}

static void move_mouse(scene_viewer *viewer, const SDL_MouseMotionEvent *event) {
    Uint32 orbiting = SDL_BUTTON_RMASK | (viewer->scene->drags ? 0 : SDL_BUTTON_LMASK);
    bool dragged = (event->state & orbiting) != 0;
    if ((event->state & SDL_BUTTON_MMASK) || (dragged && (SDL_GetModState() & KMOD_SHIFT))) {
        camera_pan(&viewer->camera, event->xrel, event->yrel);
    } else if (dragged) {
        camera_orbit(&viewer->camera, event->xrel, event->yrel);
    }
}

static void click_mouse(scene_viewer *viewer, const SDL_MouseButtonEvent *event,
                        example_mouse *mouse) {
    if (event->button != SDL_BUTTON_LEFT || !viewer->scene->drags) {
        return;
    }
    viewer->button_down = event->state == SDL_PRESSED;
    if (viewer->button_down) {
        mouse->pressed = mouse->held = true;
        aim_mouse(viewer, event->x, event->y, mouse);
    }
}

static void handle(scene_viewer *viewer, const SDL_Event *event, example_input *input,
                   viewer_commands *commands) {
    switch (event->type) {
    case SDL_QUIT:
        commands->quit = true;
        break;
    case SDL_KEYDOWN:
        press_key(viewer, &event->key, input, commands);
        break;
    case SDL_KEYUP:
        viewer->keys_down[scene_key(event->key.keysym.sym)] = false;
        break;
    case SDL_MOUSEMOTION:
        move_mouse(viewer, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click_mouse(viewer, &event->button, &input->mouse);
        break;
    case SDL_MOUSEWHEEL:
        camera_zoom(&viewer->camera, event->wheel.y);
        break;
    default:
        break;
    }
}

viewer_commands viewer_poll(scene_viewer *viewer, example_input *input) {
    viewer_commands commands = {0};
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        handle(viewer, &event, input, &commands);
    }
    if (!input->mouse.pressed) { // a press keeps the ray that it was made along
        int x = 0;
        int y = 0;
        (void)SDL_GetMouseState(&x, &y);
        aim_mouse(viewer, x, y, &input->mouse);
    }
    commands.paused = viewer->paused;
    return commands;
}

void viewer_consume(const scene_viewer *viewer, example_input *input) {
    memset(input->pressed, 0, sizeof input->pressed);
    memcpy(input->held, viewer->keys_down, sizeof input->held);
    input->mouse.pressed = false;
    input->mouse.held = viewer->button_down;
}
