#pragma once

// Sculpting and painting. A Brush says where and how strongly, and a Tool says what.
//
// Lengths are the world's metres, and heights are coordinates along its up axis. The same calls
// give the same bits with any compiler, processor and number of threads, so a game can send edits
// instead of ground.
//
// A tilted terrain is edited along its own height axis, as if it stood upright at its position.

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <variant>

namespace talus {

struct Brush {
    double radius = 10;   ///< It is round in the world, however the terrain is scaled.
    float strength = 1;   ///< From 0 to 1: how much of the tool's effect one dab has at its centre.
    float falloff = 0.5f; ///< The outer share of the radius, over which that fades smoothly to 0.

    /// Its first channel, from 0 to 1, multiplies the strength. It is stretched over the square
    /// around the circle.
    Image shape{};
    double rotation = 0; ///< Of that square: degrees from the map's columns towards its rows.

    /// They limit the brush as they do a Layer, by the ground as it was before the dab.
    std::optional<Rule> slope{};
    std::optional<Rule> altitude{};
};

namespace tool {

// These sculpt. They see the ground with its modifiers and without its roads, and change the
// samples under both.

struct Raise {
    double meters = 1;
};

struct Lower {
    double meters = 1;
};

/// Moves heights towards the average around them.
struct Smooth {
    double reach = 0; ///< The radius of that average. It is kept within 2 to 64 samples.
};

/// Brings out the ridges and hollows that Smooth would take away, but not the grain of single
/// samples.
struct Sharpen {
    double reach = 0;
};

struct Flatten {
    std::optional<double> height{}; ///< None: that of the dab's centre.
};

/// Moves heights towards an incline that is level across, and level beyond its ends. A stroke from
/// one end to the other builds all of it.
struct Ramp {
    DVec3 from{0};
    DVec3 to{0}; ///< Not straight above or below `from`.
};

/// Moves heights towards steps, whose treads lie at whole multiples of `meters`.
struct Terrace {
    double meters = 5;
    float tread = 0.6f; ///< From 0 to 1: the share of a slope that turns level.
};

/// Adds bumps. Their pattern is fixed to the terrain, so dabs that overlap deepen the same ones.
struct Noise {
    double meters = 1; ///< The most that they add or take away.
    double size = 20;  ///< The width of the largest.
    int octaves = 4;   ///< From 1 to 16. Each is half as wide and half as high as the last.
    std::uint32_t seed = 0;
};

/// Presses in the first channel of an image, which lies and turns as the brush's shape does.
struct Stamp {
    /// Add puts the image on the ground. The others stand it at the height of the dab's centre,
    /// and move the ground there: both ways, only up, or only down.
    enum class Mode { Add, Replace, OnlyRaise, OnlyLower };

    Image image{};     ///< Where it is NaN, nothing happens.
    double meters = 1; ///< The height of a value of 1. Black is 0.
    Mode mode = Mode::Add;
};

/// Lets what is too steep slide down. It moves material within the brush, and loses none.
struct ErodeThermal {
    float angle = 35;    ///< From 0 to 90 degrees: the steepest slope that stays.
    int iterations = 16; ///< Up to 1024. In each, material slides by one sample.
};

/// Lets rain cut gullies and fill hollows. It loses no material either.
struct ErodeHydraulic {
    float rain = 1; ///< Up to 16. The effect and the time grow with it.
    /// Of a gully, roughly, and at least four samples. None: a tenth of the brush's radius.
    std::optional<double> width{};
};

// These paint.

/// Moves the weights towards this layer alone.
struct Paint {
    LayerId layer{};
};

/// Takes away brushed paint, so that what lies under it shows again.
struct Erase {
    std::optional<LayerId> layer{}; ///< None: that of every layer.
};

/// Moves the colour map towards a colour. A terrain with none gets a white one.
struct PaintColor {
    Vec3 color{1}; ///< sRGB, from 0 to 1.
};

/// Moves a foliage layer's density map towards a value. A layer with none gets a full one.
struct PaintFoliage {
    FoliageId layer{};
    float density = 1; ///< From 0 to 1.
};

/// These two take the cells at whose centre the brush has at least half of full strength.
struct CutHoles {};
struct CloseHoles {};

} // namespace tool

/// Later releases add tools only at the end, so an index keeps its meaning.
using Tool = std::variant<tool::Raise, tool::Lower, tool::Smooth, tool::Sharpen, tool::Flatten,
                          tool::Ramp, tool::Terrace, tool::Noise, tool::Stamp, tool::ErodeThermal,
                          tool::ErodeHydraulic, tool::Paint, tool::Erase, tool::PaintColor,
                          tool::CutHoles, tool::CloseHoles, tool::PaintFoliage>;

/// Applies a tool once, around the vertical line through `center`. What lies outside the map is
/// ignored, and a radius of 0 does nothing. A dab may cover up to 8193 x 8193 samples.
TALUS_API Result<> dab(Terrain& terrain, const Brush& brush, const Tool& tool, const DVec3& center);

/// Fills `points` with the rim of a dab, evenly spaced and lying on the ground, for an editor's
/// cursor. It runs level beyond the map and spans holes. It loads nothing: where the ground is not
/// in memory, it has the centre's height.
TALUS_API void outlineOfDab(const Terrain& terrain, double radius, const DVec3& center,
                            std::span<DVec3> points);

/// Dabs along a path, at even distances as seen from above. The result depends on the path alone,
/// and not on how many points it is given in: a fast hand and a slow one leave the same ground.
class Stroke {
public:
    /// `spacing` is the distance between dabs, in radii: at least 0.01. They are never closer than
    /// a sixteenth of a cell.
    TALUS_API Stroke(Brush brush, Tool tool, double spacing = 0.25);

    /// The first call dabs at `point`, and each later one goes there in a straight line. It may
    /// make up to 65,536 dabs on the map. One that fails changes neither terrain nor stroke.
    TALUS_API Result<> moveTo(Terrain& terrain, const DVec3& point);

private:
    Brush brush_;
    Tool tool_;
    double spacing_;
    std::optional<DVec3> last_;
    double sinceDab_ = 0; ///< Metres along the path.
};

} // namespace talus
