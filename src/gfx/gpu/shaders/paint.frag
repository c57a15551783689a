// A draw with no effect.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "paint.glsl"
