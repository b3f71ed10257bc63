// The colours of the sun and the air, for both GLSL and C++. Define DAYLIGHT_FUNCTION first.

DAYLIGHT_FUNCTION vec3 hazeColor() {
    return vec3(0.36f, 0.55f, 0.86f);
}

// A low sun shines through more air, which takes most from its blue.
DAYLIGHT_FUNCTION vec3 sunColor(vec3 toSun) {
    return vec3(2.75f, 2.65f, 2.45f) * exp(-vec3(0.004f, 0.04f, 0.095f) / (toSun.y + 0.05f));
}
