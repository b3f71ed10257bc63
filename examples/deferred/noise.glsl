float random(ivec3 cell) {
    uvec3 parts = uvec3(cell) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint bits = parts.x + parts.y + parts.z;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) * 0x297a2d39u >> 8) / float(1 << 24);
}

float valueNoise(vec3 point) {
    vec3 far = smoothstep(0.0, 1.0, fract(point));
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 share = mix(1.0 - far, far, vec3(corner));
        sum += share.x * share.y * share.z * random(ivec3(floor(point)) + corner);
    }
    return sum;
}

// From 0 to 1.
float fractal(vec3 point) {
    return 0.5 * valueNoise(point) + 0.3 * valueNoise(2.3 * point.yzx) +
           0.2 * valueNoise(5.1 * point.zxy);
}
