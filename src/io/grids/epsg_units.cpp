// The units of coordinate systems, from IOGP's EPSG dataset, version 10.076.

#include "io/grids/georeference.h"

#include <algorithm>

namespace talus::io {
namespace {

/// In many runs, systems in feet alternate with their twins in metres.
struct CodeRun {
    int first;
    int last;
    int step = 1;
};

// clang-format off
constexpr CodeRun projectedInFeet[] = {
    {2222, 2224}, {2251, 2253}, {2256, 2256}, {2265, 2266}, {2269, 2270}, {2273, 2273},
    {2280, 2282}, {2867, 2869}, {2896, 2898}, {2901, 2901}, {2909, 2910}, {2913, 2914},
    {2921, 2923}, {2992, 2994, 2}, {3080, 3080}, {3359, 3361, 2}, {3479, 3483, 2}, {3588, 3590, 2},
    {3593, 3593}, {3605, 3605}, {3634, 3636, 2}, {3644, 3648, 2}, {3656, 3656}, {3676, 3676},
    {3679, 3679}, {3682, 3682}, {5588, 5588}, {6128, 6141}, {6391, 6391}, {6405, 6409, 2},
    {6494, 6496, 2}, {6499, 6499}, {6515, 6515}, {6545, 6547, 2}, {6557, 6561, 2}, {6570, 6570},
    {6785, 6863, 2}, {6868, 6868}, {6885, 6887, 2}, {7119, 7127}, {8065, 8068}, {8312, 8348, 2},
    {20050, 20050},
};
constexpr CodeRun projectedInSurveyFeet[] = {
    {2155, 2155}, {2194, 2194}, {2204, 2204}, {2225, 2250}, {2254, 2255}, {2257, 2264},
    {2267, 2268}, {2271, 2272}, {2274, 2279}, {2283, 2289}, {2870, 2895}, {2899, 2900},
    {2902, 2908}, {2911, 2912}, {2915, 2920}, {2924, 2930}, {2964, 2968}, {3089, 3091, 2},
    {3102, 3102}, {3363, 3365, 2}, {3404, 3404}, {3417, 3438}, {3441, 3446}, {3451, 3459},
    {3485, 3487, 2}, {3490, 3512, 2}, {3515, 3553, 2}, {3560, 3570}, {3582, 3586, 2},
    {3598, 3600, 2}, {3608, 3632, 2}, {3640, 3642, 2}, {3650, 3654, 2}, {3658, 3664, 2},
    {3668, 3674, 2}, {3677, 3677}, {3680, 3680}, {3683, 3683}, {3686, 3692, 2}, {3696, 3700, 2},
    {3728, 3739}, {3753, 3760}, {3991, 3992}, {4217, 4217}, {4399, 4413}, {4418, 4433},
    {4438, 4457}, {5623, 5625}, {5646, 5646}, {5654, 5655}, {6200, 6202}, {6411, 6413, 2},
    {6416, 6438, 2}, {6441, 6479, 2}, {6484, 6492, 2}, {6501, 6507, 2}, {6510, 6510},
    {6517, 6543, 2}, {6549, 6555, 2}, {6563, 6565, 2}, {6568, 6568}, {6572, 6578, 2},
    {6582, 6590, 2}, {6593, 6609, 2}, {6612, 6618, 2}, {6625, 6627}, {6633, 6633}, {6880, 6880},
    {6923, 6925, 2}, {6966, 6966}, {6997, 6997}, {7057, 7070}, {7128, 7132, 2}, {7258, 7370, 2},
    {7587, 7645}, {8035, 8036}, {8091, 8093, 2}, {8096, 8182, 2}, {8177, 8177}, {8185, 8185},
    {8189, 8189}, {8193, 8197, 2}, {8200, 8210, 2}, {8213, 8213}, {8216, 8216}, {8220, 8220},
    {8224, 8226, 2}, {8380, 8384, 2}, {8387, 8387}, {8518, 8540}, {9748, 9749}, {26729, 26813},
    {26847, 26870}, {32001, 32058}, {32064, 32077}, {32099, 32099}, {32164, 32167}, {32664, 32667},
};
constexpr CodeRun verticalInFeet[] = {
    {5614, 5614}, {6130, 6132}, {8050, 8051}, {8228, 8228}, {8897, 8897},
};
constexpr CodeRun verticalInSurveyFeet[] = {{5702, 5702}, {6358, 6360}, {8052, 8053}};
// clang-format on

double unitAmong(int code, std::span<const CodeRun> inFeet, std::span<const CodeRun> inSurveyFeet) {
    const auto holdsCode = [code](const CodeRun& run) {
        return code >= run.first && code <= run.last && (code - run.first) % run.step == 0;
    };
    return std::ranges::any_of(inFeet, holdsCode)         ? metresPerFoot
           : std::ranges::any_of(inSurveyFeet, holdsCode) ? metresPerSurveyFoot
                                                          : 1;
}

} // namespace

MapUnits unitsOfProjectedSystem(int code) {
    if (code == 3857 || code == 3785) {
        return {MapUnits::Kind::WebMercator};
    }
    if (code == 3395) {
        return {MapUnits::Kind::Mercator};
    }
    return {MapUnits::Kind::Length, unitAmong(code, projectedInFeet, projectedInSurveyFeet)};
}

double unitOfVerticalSystem(int code) {
    return unitAmong(code, verticalInFeet, verticalInSurveyFeet);
}

} // namespace talus::io
