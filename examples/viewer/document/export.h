#pragma once

#include "program/values.h"

#include <talus/io/scene.h>

namespace talus::examples {

struct Export {
    enum class Kind { Heights, Model, ColorMap, NormalMap, SlopeMap };

    Kind kind = Kind::Heights;
    double maxError = 0.5; ///< For a model: metres.

    /// Those that it can be written with, the usual one first.
    std::vector<std::string> endings() const;
};

inline constexpr std::array<Choice<Export::Kind>, 5> exportKinds{
    {{"Heights", Export::Kind::Heights},
     {"Model of all terrains", Export::Kind::Model},
     {"Colour map", Export::Kind::ColorMap},
     {"Normal map", Export::Kind::NormalMap},
     {"Slope map", Export::Kind::SlopeMap}}};

/// All but a model are of one height map. It returns what to tell the user, or throws a Failure.
std::string writeExport(const Export& what, const io::Scene& scene, std::size_t heightMap,
                        const std::string& path, const Hooks& hooks);

} // namespace talus::examples
