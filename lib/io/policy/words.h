// The words of a policy file.
#ifndef HEXA_IO_POLICY_WORDS_H
#define HEXA_IO_POLICY_WORDS_H

#include "policy/policy.h"

#define HX_POLICY_FILE_NAME "hexa-policy"
#define HX_POLICY_FILE_VERSION 1

// In the order of their bits, and of their values.
static const char *const HX_INPUT_WORDS[HX_INPUT_KINDS] = {
    "clock", "command", "gravity", "spin", "heading", "products", "angles", "speeds", "actions"};
static const char *const HX_ACTIVATION_WORDS[] = {"linear", "relu", "tanh", "elu", "clip"};

#endif
