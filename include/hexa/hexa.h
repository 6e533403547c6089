/** @file
 * All of libhexa. */
#ifndef HEXA_HEXA_H
#define HEXA_HEXA_H

#include <hexa/base.h>
#include <hexa/draw.h>
#include <hexa/geometry.h>
#include <hexa/math.h>

#endif
