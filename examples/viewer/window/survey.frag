#version 450
#extension GL_GOOGLE_include_directive : require

#include "talus/fragment.glsl"

#include "survey_constants.glsl"

layout(push_constant) uniform Constants {
    SurveyConstants survey;
};

layout(location = 0) out vec4 result;

// A band for each 15 degrees.
vec3 slopeColor(float degrees) {
    vec3 color = vec3(0.10, 0.42, 0.12);
    color = mix(color, vec3(0.70, 0.66, 0.10), smoothstep(14.0, 16.0, degrees));
    color = mix(color, vec3(0.85, 0.28, 0.03), smoothstep(29.0, 31.0, degrees));
    color = mix(color, vec3(0.60, 0.03, 0.03), smoothstep(44.0, 46.0, degrees));
    return mix(color, vec3(0.20, 0.02, 0.30), smoothstep(59.0, 61.0, degrees));
}

// 1 within half of `pixels` of a whole number. Lines fade where they would merge.
float line(float value, float pixels) {
    float perPixel = max(length(vec2(dFdx(value), dFdy(value))), 1e-6);
    float away = abs(value - round(value)) / perPixel;
    float isLevel = 1.0 - step(2e-6, perPixel);
    return clamp(0.5 + 0.5 * pixels - away, 0.0, 1.0) * (1.0 - smoothstep(0.15, 0.4, perPixel)) * (1.0 - isLevel);
}

vec3 contourColor(float height) {
    float steps = (height + survey.phase) / survey.interval;
    float ink = max(0.6 * line(steps, 1.0), 0.9 * line(steps / float(contoursToAMain), 1.8));
    vec3 paper = mix(vec3(0.36, 0.50, 0.30), vec3(0.78, 0.68, 0.55),
                     clamp((height - survey.lowest) / survey.relief, 0.0, 1.0));
    return mix(paper, vec3(0.08, 0.03, 0.01), ink);
}

void main() {
    vec3 normal = talusFragmentNormal();
    vec3 contours = contourColor(talusFragmentPoint().world.y);
    vec3 color = survey.interval > 0.0 ? contours : slopeColor(degrees(acos(min(abs(normal.y), 1.0))));
    result = vec4(color * (0.6 + 0.4 * dot(normal, survey.toSun)), 1.0);
    if (talusFragmentIsAbsent())
        discard;
}
