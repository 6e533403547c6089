// Our vectors and rotations as Bullet's.
#ifndef HEXA_BENCH_TO_BULLET_HPP
#define HEXA_BENCH_TO_BULLET_HPP

#include <LinearMath/btQuaternion.h>
#include <hexa/math.h>

inline btVector3 to_bullet(hexa_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

inline btQuaternion to_bullet(hexa_quat q) {
    return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)};
}

#endif
