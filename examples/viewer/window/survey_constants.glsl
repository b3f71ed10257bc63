// What the views of slope and contours are given, for both GLSL and C++.

struct SurveyConstants {
    vec3 toSun;
    float interval; // Metres between contours. 0: show the slope.
    float phase;    // The render origin's height above a main contour.
    float lowest;   // Of the scene, above the render origin.
    float relief;
};

const int contoursToAMain = 5;
